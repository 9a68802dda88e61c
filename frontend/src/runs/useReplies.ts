import { useEffect, useSyncExternalStore } from "react";
import { follow, useFollowed } from "./follow";

/**
 * Follow a conversation's runs. A browser has six connections for all its tabs, so a tab in view
 * takes two, for the latest run and for each earlier one in turn, and a hidden tab takes none.
 */
export function useReplies(runs: string[]) {
  const inView = useSyncExternalStore(onVisibility, () => !document.hidden);
  useEffect(() => {
    if (!inView) return;
    const leaving = new AbortController();
    for (const lane of [runs.slice(-1), runs.slice(0, -1).reverse()]) {
      followInTurn(lane, leaving.signal);
    }
    return () => leaving.abort();
  }, [runs, inView]);
  return useFollowed();
}

async function followInTurn(runs: string[], signal: AbortSignal) {
  for (const run of runs) await follow(run, signal);
}

function onVisibility(changed: () => void) {
  document.addEventListener("visibilitychange", changed);
  return () => document.removeEventListener("visibilitychange", changed);
}
