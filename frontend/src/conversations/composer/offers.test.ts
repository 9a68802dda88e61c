import { expect, test } from "vitest";
import { FILE_START, fileOffer, matcherOf, SKILL_START, started } from "./offers";

test.each([
  [SKILL_START, "/do", "do"],
  [SKILL_START, "and /do", undefined],
  [SKILL_START, "/docx ", undefined],
  [FILE_START, "Read @", ""],
  [FILE_START, "请看@报告", "报告"],
  [FILE_START, 'Read @"week 1', "week 1"],
  [FILE_START, 'Read @"week 1.docx"', undefined],
  [FILE_START, "Write to ann@", undefined],
])("%s in %j asks for %j", (start, text, query) => {
  expect(started(start, `${text} and more`, text.length)?.query).toBe(query);
});

test("files match in any case and accent, best first, and awkward names are quoted", () => {
  const paths = ["old/cet été.csv", "drive/Été.xlsx", "winter.csv"];
  const offers = paths.map((path) => fileOffer(path, "file"));
  const written = matcherOf(offers)("ETE").map((offer) => offer.written);
  expect(written).toEqual(["@drive/Été.xlsx", '@"old/cet été.csv"']);
});

test.each(["drive/q1.csv", "Q1.csv"])("%s, typed in full, is what Enter picks", (typed) => {
  const offers = ["drive/q1.csv.bak", "drive/q1.csv"].map((path) => fileOffer(path, "file"));
  expect(matcherOf(offers)(typed)[0]?.written).toBe("@drive/q1.csv");
});
