import { useEffect, useState } from "react";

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
