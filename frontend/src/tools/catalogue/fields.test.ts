import { expect, test } from "vitest";
import { argumentsFrom, type Filled, fieldsOf } from "./fields";

const row = {
  type: "object",
  properties: {
    amount: { type: "number" },
    parts: { type: "array", items: { $ref: "#/$defs/row" } },
  },
};
const fields = fieldsOf({
  $defs: { row },
  properties: {
    constructor: { type: "string" },
    size: { type: "integer", enum: [1, 2] },
    urgent: { anyOf: [{ type: "boolean" }, { type: "null" }] },
    codes: { type: "array", items: { type: "string" } },
    days: { type: "array", items: { type: "integer" } },
    options: { type: "object" },
    first: { $ref: "#/$defs/row" },
    rows: row.properties.parts,
  },
});

test.each<[Filled, object]>([
  [{}, {}],
  [{ size: "2" }, { size: 2 }],
  [{ urgent: "No" }, { urgent: false }],
  [{ codes: "007\n\n a, b " }, { codes: ["007", "a, b"] }],
  [{ days: "1\n2" }, { days: [1, 2] }],
  [{ options: "at: 9:30\nv: 1.10\nn: 3" }, { options: { at: "9:30", v: "1.10", n: 3 } }],
  [{ first: [{ amount: "1.5" }] }, { first: { amount: 1.5 } }],
  [{ rows: [{ parts: [{ amount: "0" }] }, {}] }, { rows: [{ parts: [{ amount: 0 }] }, {}] }],
])("%j is sent as %j", (filled, sent) => {
  expect(argumentsFrom(fields, filled)).toStrictEqual(sent);
});

test("a line that is no named value is pointed out", () => {
  expect(() => argumentsFrom(fields, { options: "late" })).toThrow("write “late” as name: value");
});
