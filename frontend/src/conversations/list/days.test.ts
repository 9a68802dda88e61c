import { expect, test } from "vitest";
import { byDay } from "./days";

test("conversations fall under the days of the person's own calendar", () => {
  const times = [
    "2027-01-10T00:06", // The server's clock is a little ahead.
    "2027-01-10T00:00",
    "2027-01-09T23:59",
    "2027-01-04T12:00",
    "2027-01-03T12:00",
    "2026-01-03T12:00",
  ];
  const items = times.map((time) => ({ updated_at: new Date(time).toISOString() }));
  const days = byDay(items, new Date("2027-01-10T00:05"));
  expect(days.map(([name, within]) => [name, within.length])).toEqual([
    ["Today", 2],
    ["Yesterday", 1],
    ["Monday", 1],
    ["3 January", 1],
    ["3 January 2026", 1],
  ]);
});
