import { expect, test } from "vitest";
import { between } from "./spots";

test("a value after an emoji is cut where the server says", () => {
  expect(between("📦 Units: 120", 9, 12)).toBe("120");
});
