/** A wait of hours for a person would leave no room for steps of seconds, so most of it is cut. */

import type { Call } from "../queries";

/** In milliseconds from the run's start. */
export type Cut = { from: number; to: number };

type Timed = Pick<Call, "started_at" | "ended_at" | "waits">;

const NO_CUTS: Cut[] = [];
const LEAST_KEPT = 1000;

export function cutsIn(calls: Timed[], origin: string): Cut[] {
  const since = (time: string | null) => (time ? Date.parse(time) - Date.parse(origin) : Infinity);
  const spanOf = (one: Timed) => ({ from: since(one.started_at), to: since(one.ended_at) });
  const waits = calls.flatMap((call) => call.waits ?? []).map(spanOf);
  if (!waits.length) return NO_CUTS;
  const ends = [...calls.map(spanOf), ...waits].flatMap(({ from, to }) => [from, to]);
  const moments = [...new Set([0, ...ends])].sort((a, b) => a - b);
  const gaps = moments.slice(1).map((to, at) => ({ from: moments[at] ?? 0, to }));
  const isIdle = (gap: Cut) => waits.some(({ from, to }) => from <= gap.from && gap.to <= to);
  const worked = gaps
    .filter((gap) => !isIdle(gap) && gap.to < Infinity)
    .reduce((sum, { from, to }) => sum + to - from, 0);
  const kept = Math.max(LEAST_KEPT, worked / 2);
  return gaps
    .filter((gap) => isIdle(gap) && gap.to - gap.from > kept)
    .map(({ from, to }) => ({ from: from + kept, to }));
}

export function drawnAt(cuts: Cut[], time: number): number {
  return cuts.reduce((rest, { from, to }) => rest - Math.max(0, Math.min(time, to) - from), time);
}

/** The time that a place on the axis stands for. */
export function timeAt(cuts: Cut[], place: number): number {
  return cuts.reduce((time, { from, to }) => (time > from ? time + to - from : time), place);
}
