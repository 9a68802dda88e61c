import { expect, test } from "vitest";
import { duration } from "../time";
import { axisFor } from "./axis";

test.each([
  [0, "0 ms | 1 ms"],
  [430, "0 ms | 100 ms | 200 ms | 300 ms | 400 ms"],
  [130_000, "0 ms | 30 s | 1 min | 1 min 30 s | 2 min"],
  [9 * 86_400_000, "0 ms | 2 d | 4 d | 6 d | 8 d"],
])("a run of %i ms has a few round ticks", (length, ticks) => {
  expect(axisFor(length, false).ticks.map(duration).join(" | ")).toBe(ticks);
});

test("the axis holds still between two ticks while a run goes on, and fits it once it ends", () => {
  expect([6100, 7900].map((length) => axisFor(length, true).span)).toEqual([8000, 8000]);
  expect(axisFor(7900, false).span).toBe(7900);
});

test.each([
  [999.7, "1 s"],
  [9960, "10 s"],
  [59_600, "1 min"],
  [3_725_000, "1 h 2 min"],
])("%d ms is %s", (length, words) => expect(duration(length)).toBe(words));
