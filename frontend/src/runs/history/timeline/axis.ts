const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const MOST_TICKS = 5;

const ROUND_LENGTHS = [
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500],
  ...[SECOND, MINUTE].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((count) => count * unit)),
  ...[1, 2, 6, 12].map((count) => count * HOUR),
];

export type Axis = { span: number; gap: number; ticks: number[] };

/** In milliseconds. One that is still growing ends on a tick, so that its bars seldom move. */
export function axisFor(length: number, isGrowing: boolean): Axis {
  const least = length / MOST_TICKS;
  const gap = ROUND_LENGTHS.find((one) => one >= least) ?? Math.ceil(least / DAY) * DAY;
  const span = Math.max(1, isGrowing ? Math.ceil(length / gap) * gap : length);
  const ticks = Array.from({ length: Math.floor(span / gap) + 1 }, (_, n) => n * gap);
  return { span, gap, ticks };
}
