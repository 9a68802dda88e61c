import { expect, test } from "vitest";
import { findPassage, letters } from "./passage";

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

test("a chance word is no match", () => {
  expect(found("Yes, we deliver.", "Yes. The refund was paid in full.")).toEqual([]);
  expect(found("Anything", " – ")).toEqual([]);
});
