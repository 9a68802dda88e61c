import { useEffect, useState } from "react";

const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
  ["s", 1],
] as const;

/** "40 ms", "3.2 s", "2 min 5 s": two units at most. */
export function duration(milliseconds: number): string {
  if (milliseconds < 999.5) return `${Math.max(0, Math.round(milliseconds))} ms`;
  if (milliseconds < 9950) return `${Number((milliseconds / 1000).toFixed(1))} s`;
  const seconds = Math.round(milliseconds / 1000);
  const first = UNITS.findIndex(([, size]) => seconds >= size);
  const [large, small] = UNITS.slice(first);
  const rest = large && small ? Math.floor((seconds % large[1]) / small[1]) : 0;
  const whole = `${Math.floor(seconds / (large?.[1] ?? 1))} ${large?.[0]}`;
  return rest ? `${whole} ${rest} ${small?.[0]}` : whole;
}

type Period = { started_at: string; ended_at: string | null };

/** In milliseconds. It counts on while there is no end. */
export function useLength({ started_at, ended_at }: Period): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (ended_at) return;
    const ticking = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(ticking);
  }, [ended_at]);
  return Math.max(0, (ended_at ? Date.parse(ended_at) : now) - Date.parse(started_at));
}
