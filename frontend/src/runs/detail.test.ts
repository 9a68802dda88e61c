import { expect, test } from "vitest";
import type { Schemas } from "../api/client";
import { anyDetailOf, detailOf, recordOf } from "./detail";
import type { Step } from "./reply";

function step(args: object, result: object): Step {
  const told = { args: JSON.stringify(args), result: JSON.stringify(result) };
  return { kind: "step", id: "1", tool: "t", title: "", state: "done", lines: [], ...told };
}

test("network use is told only when there was some", () => {
  expect(detailOf(step({}, { network: { sent: 310, received: 2_400_000 } })).traffic).toBe(
    "Sent 310 bytes and received 2.4 MB over the network.",
  );
  expect(detailOf(step({}, { network: { sent: 0, received: 0 } })).traffic).toBeUndefined();
});

test("an added tool's argument is not taken for code, and its prose is preferred to its data", () => {
  const added = { ...step({ code: "NO" }, { text: "Norway", data: { id: 47 } }), isAdded: true };
  expect(detailOf(added).sections).toEqual([
    { label: "Given", text: "Code: NO" },
    { label: "Result", text: "Norway" },
  ]);
});

test.each([
  ["write_file", { content: "Dear Ann" }, ["Written: Dear Ann"]],
  ["edit_file", { old: "Ann", new: "Bo" }, ["Before: Ann", "After: Bo"]],
])("%s shows its text", (tool, args, shown) => {
  const { sections } = detailOf({ ...step({ path: "a.txt", ...args }, {}), tool });
  expect(sections.map(({ label, text }) => `${label}: ${text}`)).toEqual(shown);
});

test("a tool with no sections of its own shows what it was given and gave", () => {
  expect(anyDetailOf(step({ query: "tea", site: null }, { urls: ["a"] })).sections).toEqual([
    { label: "Given", text: "Query: tea" },
    { label: "Result", text: "Urls: a" },
  ]);
});

test.each([
  [{ text: "Hi", error: 0, denied: [1] }, "Text: Hi\nError: 0\nDenied: 1"],
  [false, "no"],
])("the log shows the whole of the result %j", (result, text) => {
  const call = { tool: "t", arguments: {}, result, error: null } as Schemas["LogEntry"];
  expect(recordOf(call)).toMatchObject({ denied: [], sections: [{ label: "Result", text }] });
});
