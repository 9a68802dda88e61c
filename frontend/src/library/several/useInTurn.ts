import { useEffect, useRef, useState } from "react";
import { Refusal } from "../../api/client";
import { announce } from "../../shell/Notices";
import { closeOverlay } from "../../shell/overlay";
import { counted } from "../../wording";
import { type Entry, refreshLibrary } from "../queries";

export type Deed = { doing: string; did: string; to: (entry: Entry) => Promise<unknown> };
export type Turns = ReturnType<typeof useInTurn>;

const MOST_TOLD = 3;

/** Does one thing to many skills. One that is refused stops no other, and closing stops the rest. */
export function useInTurn() {
  const [done, setDone] = useState(new Set<Entry>());
  const [progress, setProgress] = useState<{ doing: string; count: number; total: number }>();
  const [failure, setFailure] = useState<Error | null>(null);
  const isOpen = useRef(true);
  useEffect(() => {
    isOpen.current = true;
    return () => {
      isOpen.current = false;
    };
  }, []);

  async function start({ doing, did, to }: Deed, entries: Entry[]) {
    const changed: Entry[] = [];
    const faults: string[] = [];
    setFailure(null);
    for (const [count, entry] of entries.entries()) {
      if (!isOpen.current) break;
      setProgress({ doing, count, total: entries.length });
      try {
        await to(entry);
        changed.push(entry);
      } catch (error) {
        faults.push(`${entry.title}: ${(error as Error).message}`);
        if (!(error instanceof Refusal)) break;
      }
    }
    await refreshLibrary();
    if (changed.length) announce(`${did} ${counted(changed.length, "skill")}.`);
    if (!faults.length) return isOpen.current && closeOverlay();
    setDone(new Set([...done, ...changed]));
    setFailure(new Error(faults.slice(0, MOST_TOLD).join("\n")));
    setProgress(undefined);
  }

  return { start, done, progress, failure, isBusy: Boolean(progress) };
}
