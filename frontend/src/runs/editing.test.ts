import { expect, test } from "vitest";
import { asText, withEdits } from "./editing";

const GIVEN = { to: "007", paths: ["a b.txt", "c.txt"], replace: false, days: 3, more: { a: [1] } };

test("arguments come back unchanged from their own text", () => {
  const texts = Object.entries(GIVEN).map(([name, value]) => [name, asText(value)]);
  expect(withEdits(GIVEN, Object.fromEntries(texts))).toEqual(GIVEN);
});

test("an edit keeps the kind of its value", () => {
  const texts = { to: "12", paths: "c.txt\n\n", replace: " Yes", days: "10" };
  expect(withEdits(GIVEN, texts)).toEqual({
    ...GIVEN,
    to: "12",
    paths: ["c.txt"],
    replace: true,
    days: 10,
  });
  expect(() => withEdits(GIVEN, { days: "ten" })).toThrow("“Days” cannot be read.");
});
