import { expect, test } from "vitest";
import { numbersIn } from "./areas";

const cell = (text: string, sheet: string, column: number, row: number) => ({
  text,
  place: "",
  at: { sheet, column, row },
});
const NUMBERS = [
  cell("b2", "Spend", 2, 2),
  cell("b3", "Spend", 2, 3),
  cell("aa3", "Spend", 27, 3),
  cell("other", "Ann's US$!", 2, 2),
  { text: "named", place: "", at: { name: "Figure_7" } },
];

test.each([
  ["B2", ["b2"]],
  ["B3:AA9", ["b3", "aa3"]],
  ["Spend!$B:$B", ["b2", "b3"]],
  ["'Ann''s US$!'!$B$1:$B$2", ["other"]],
  ["Ann's US$!!B2", ["other"]],
  ["Figure_7", ["named"]],
])("%s holds %s", (area, texts) => {
  expect(numbersIn([area], NUMBERS, "Spend").map(({ text }) => text)).toEqual(texts);
});
