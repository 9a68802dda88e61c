import { expect, test } from "vitest";
import { isSame, merged } from "./merging";

const base = { title: "Sales", steps: ["Read"] };

test("changes to different answers are both kept", () => {
  const mine = { ...base, title: "Shop sales" };
  const { answers, clashes } = merged({ base, mine }, { ...base, steps: ["Read", "Total"] });
  expect([answers, clashes]).toEqual([{ title: "Shop sales", steps: ["Read", "Total"] }, []]);
});

test("two changes to one answer clash, and what was typed here stays", () => {
  const mine = { ...base, title: "Shop sales" };
  expect(merged({ base, mine }, { ...base, title: "Takings" })).toEqual({
    answers: mine,
    clashes: ["title"],
  });
});

test("a save whose reply was lost is no one else's change", () => {
  const sent = { ...base, title: "Shop" };
  for (const mine of [{ ...base, title: "Shop sales" }, base]) {
    expect(merged({ base, sent, mine }, sent)).toEqual({ answers: mine, clashes: [] });
  }
});

test("the order of keys is no difference", () => {
  expect(isSame({ a: 1, b: [{ c: 2, d: 3 }] }, { b: [{ d: 3, c: 2 }], a: 1 })).toBe(true);
});
