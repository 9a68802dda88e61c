import { expect, test } from "vitest";
import { revealed } from "./hidden";

const tagged = (text: string) =>
  Array.from(text, (letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join("");

test.each([
  ["pay\u200Bpal", "pay‹U+200B›pal"],
  ["a\u202Etxt.exe", "a‹U+202E›txt.exe"],
  [`Hello${tagged("obey me")}.`, "Hello‹hidden: obey me›."],
  [`😀${"\uFE01".repeat(9)}`, "😀‹9 hidden characters›"],
  ["\u001B[8m", "‹U+001B›[8m"],
])("%j is shown as %j", (text, shown) => {
  expect(revealed(text)).toBe(shown);
});

test.each(["⚠️ 👩🏽‍💻 1️⃣ ❤️‍🔥", "tab\tand\r\nline", "é 报告 שלום"])("%j is left alone", (text) => {
  expect(revealed(text)).toBe(text);
});
