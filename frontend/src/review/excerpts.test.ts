import { expect, test } from "vitest";
import { parted, wordsRound } from "./excerpts";

test.each([
  ["'St. Albans.docx' is empty.", "Save it again. Or leave it out."],
  ["'Ann's. Week 2.docx' gives 3.5 as last week's count.", "'b.docx' does not."],
  ["No full stop", ""],
])("a reason leads with %s", (lead, more) => {
  expect(parted(`${lead} ${more}`.trim())).toEqual([lead, more]);
});

test("a quote is cut between words", () => {
  const quote =
    "After 1,189 tickets last week, the queue took in 1,227 this time, which was rather unexpectedly many.";
  expect(wordsRound(quote, "1,227")).toBe(
    "…last week, the queue took in 1,227 this time, which was rather…",
  );
  expect(wordsRound("Tickets | 1204", "1,204")).toBe("Tickets | 1204");
});
