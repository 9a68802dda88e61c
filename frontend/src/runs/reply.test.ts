import { expect, test } from "vitest";
import { NO_REPLY, withEvent } from "./reply";

const replyTo = (...events) => events.flat().reduce(withEvent, NO_REPLY);

const passage = (messageId, ...deltas) => [
  { type: "TEXT_MESSAGE_START", messageId },
  ...deltas.map((delta) => ({ type: "TEXT_MESSAGE_CONTENT", messageId, delta })),
];
const start = (toolCallId, delta = "{}") => [
  { type: "TOOL_CALL_START", toolCallId, toolCallName: "extract", metadata: { title: "Reading" } },
  { type: "TOOL_CALL_ARGS", toolCallId, delta },
  { type: "TOOL_CALL_END", toolCallId },
];
const result = (toolCallId, title, failed = false) => ({
  type: "TOOL_CALL_RESULT",
  toolCallId,
  content: "{}",
  metadata: { title, failed },
});
const show = (activityType, messageId, content) => ({
  type: "ACTIVITY_SNAPSHOT",
  activityType,
  messageId,
  content,
});

test("passages and steps keep the order that they began in", () => {
  const { parts } = replyTo(passage("a", "Let me ", "look."), start("s"), passage("b", "Done."));
  expect(parts).toMatchObject([
    { text: "Let me look." },
    { title: "Reading", state: "working" },
    { text: "Done." },
  ]);
});

test("a passage that starts again replaces its first try", () => {
  expect(replyTo(passage("a", "Hal"), passage("a", "Whole")).parts).toMatchObject([
    { text: "Whole" },
  ]);
});

test("a step that starts again is one step, with its arguments once", () => {
  const { parts } = replyTo(start("s", '{"a":1}'), start("s", '{"a":1}'), result("s", "Read 2"));
  expect(parts).toMatchObject([{ title: "Read 2", state: "done", args: '{"a":1}' }]);
});

test("each document has one line, under its own step", () => {
  const line = (key, text, state) => show("progress", key, { call: "s", text, state });
  const { parts, cards } = replyTo(
    start("s"),
    start("other"),
    line("a", "Reading a", "working"),
    line("b", "Reading b", "working"),
    line("a", "Read a", "done"),
  );
  expect(parts).toMatchObject([
    { lines: [{ text: "Read a" }, { text: "Reading b" }] },
    { lines: [] },
  ]);
  expect(cards).toEqual([]);
});

test("a file that is handed over again replaces its card", () => {
  const { cards } = replyTo(show("file", "r", { traced: 1 }), show("file", "r", { traced: 2 }));
  expect(cards).toMatchObject([{ content: { traced: 2 } }]);
});

test.each([
  [{ type: "RUN_FINISHED", result: { status: "cancelled", review: [] } }, "cancelled"],
  [{ type: "RUN_ERROR", message: "Try again." }, "failed"],
])("no step is left working once the run has ended (%#)", (last, status) => {
  const { parts, ending } = replyTo(start("a"), result("a", "Ran", true), start("b"), last);
  expect(parts).toMatchObject([{ state: "failed" }, { state: "stopped" }]);
  expect(ending.status).toBe(status);
});

test("an event of a kind that the page does not know changes nothing", () => {
  expect(replyTo({ type: "STATE_DELTA" })).toBe(NO_REPLY);
});
