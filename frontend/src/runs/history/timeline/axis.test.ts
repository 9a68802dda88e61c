import { expect, test } from "vitest";
import { duration } from "../../../wording";
import { axisFor } from "./axis";
import { cutsIn, drawnAt, timeAt } from "./cuts";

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

const at = (seconds: number) => new Date(1000 * seconds).toISOString();
const during = (from: number, to?: number) => ({
  started_at: at(from),
  ended_at: to === undefined ? null : at(to),
});

test("a long wait is drawn half as long as the work, and the axis still tells the true time", () => {
  const approval = { ...during(6, 3606), waits: [during(6, 3606)] };
  const cuts = cutsIn([during(0, 6), approval, during(3606, 3608)], at(0));
  expect([6, 3606, 3608].map((time) => drawnAt(cuts, 1000 * time))).toEqual([6000, 10_000, 12_000]);
  expect([5000, 11_000].map((place) => timeAt(cuts, place))).toEqual([5000, 3_607_000]);
});

test("an open wait stops growing, and a slow step is never cut", () => {
  const cuts = cutsIn([during(0, 600), { ...during(600), waits: [during(600)] }], at(0));
  expect([600, 9000].map((time) => drawnAt(cuts, 1000 * time))).toEqual([600_000, 900_000]);
});
