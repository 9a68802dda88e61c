const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const MOST_TICKS = 4;

const ROUND_LENGTHS = [
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500],
  ...[SECOND, MINUTE].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((count) => count * unit)),
  ...[1, 2, 6, 12].map((count) => count * HOUR),
];

export type Axis = { span: number; ticks: number[] };

/** Round times, in milliseconds. The span ends on one, so it seldom moves while a run goes on. */
export function axisFor(length: number): Axis {
  const least = length / MOST_TICKS;
  const gap = ROUND_LENGTHS.find((one) => one >= least) ?? Math.ceil(least / DAY) * DAY;
  const count = Math.max(1, Math.ceil(length / gap));
  return { span: count * gap, ticks: Array.from({ length: count + 1 }, (_, n) => n * gap) };
}
