import { expect, test } from "vitest";
import { argumentsOf } from "./arguments";

test.each([
  [{ type: "integer", default: 10 }, "A whole number; 10 if left out."],
  [{ anyOf: [{ type: "string" }, { type: "null" }], default: null }, "Text, optional."],
  [{ type: "array", items: { $ref: "#/$defs/unit" } }, "A list of any of cm, in, optional."],
  [{ $ref: "#/$defs/loop" }, "A list of lists, optional."],
  [{ $ref: "#/nowhere/at/all" }, "Anything, optional."],
  [{ type: "constructor", enum: 5, anyOf: "x" }, "Anything, optional."],
  [null, "Anything, optional."],
])("%j is put in plain words", (schema, kind) => {
  const $defs = {
    unit: { enum: ["cm", "in"] },
    loop: { type: "array", items: { $ref: "#/$defs/loop" } },
  };
  expect(argumentsOf({ $defs, properties: { it: schema } })[0]?.kind).toBe(kind);
});
