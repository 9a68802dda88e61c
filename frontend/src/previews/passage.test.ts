import { expect, test } from "vitest";
import { findPassage, findRows, letters, pinnedStart } from "./passage";

function found(text: string, passage: string, from = 0) {
  const whole = letters(text);
  return findPassage(whole, passage, from).map(([start, end]) => whole.slice(start, end));
}

test("spacing, case, ligatures and accents' spellings do not matter", () => {
  expect(found("The ﬁnal\n  CAFE\u0301-bill", "final café bill")).toEqual(["finalcafebill"]);
  expect(found("返金は１０日以内です。", "10日 以内")).toEqual(["10日以内"]);
});

test("its parts are found round what stands between them", () => {
  const text = "Refunds take ten days.[1] Gift cards are excluded. Shipping is free.";
  expect(found(text, "Refunds take ten days. Gift cards are excluded.")).toHaveLength(2);
});

test("a repeat is told apart by where to look from", () => {
  expect(findPassage("lateandlate", "late", 2)).toEqual([[7, 11]]);
  expect(findPassage("lateandlate", "late", 9)).toEqual([[0, 4]]);
});

test("a repeat is told apart by its neighbours, and among equals by its turn", () => {
  const whole = letters("Acme. Last week: 12 late. This week: 12 late. End.");
  const start = (before: string, after: string, nth: number) =>
    pinnedStart(whole, "12 late", { before, after, nth });
  expect(start("A footer. This week:", "End.", 0)).toBe(whole.lastIndexOf("12"));
  expect(start("Last week:", "This", 1)).toBe(whole.indexOf("12"));
  expect(start("week", "", 1)).toBe(whole.lastIndexOf("12"));
  expect(pinnedStart(whole, "early", { before: "", after: "", nth: 0 })).toBeUndefined();
});

test("a row that did not count is not marked for sharing a cell with one that did", () => {
  expect(findRows("it5hr5it7", "IT | 5\nIT | 7").flat()).toEqual([0, 3, 6, 9]);
});

test("a chance word is no match", () => {
  expect(found("Yes, we deliver.", "Yes. The refund was paid in full.")).toEqual([]);
  expect(found("Anything", " – ")).toEqual([]);
});
