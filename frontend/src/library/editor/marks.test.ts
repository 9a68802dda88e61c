import { Text } from "@codemirror/state";
import { expect, test } from "vitest";
import { rangeOf } from "./marks";

const DOC = Text.of(["skill s {", '  args: { q: "😀 \\" x", n: found.urlz }']);

test.each([
  [2, 14, '"😀 \\" x"'],
  [2, 27, "found.urlz"],
  [1, 10, ""],
  [1, null, "skill s {"],
  [9, 3, "args"],
])("a fault at line %i, column %s underlines %j", (line, column, text) => {
  const { from, to } = rangeOf(DOC, { line, column });
  expect(DOC.sliceString(from, to)).toBe(text);
});
