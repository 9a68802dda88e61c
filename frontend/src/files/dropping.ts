import { useEffect, useEffectEvent } from "react";
import { create } from "zustand";
import { warnOfFailure } from "../shell/Notices";
import type { Picked } from "./batch";
import { droppedFiles } from "./picking";

type Taker = { invitation: string; take: (dragged: DataTransfer) => void };

/** The one that came into view last gets the files. */
export const useTakers = create<Taker[]>(() => []);

/** While the component is in view, files dropped anywhere on the page go to it. */
export function useDrop(invitation: string, onFiles: (picked: Picked[]) => void) {
  const hand = useEffectEvent(onFiles);
  useEffect(() => {
    const taker: Taker = {
      invitation,
      take: (dragged) => void droppedFiles(dragged).then(hand, warnOfFailure),
    };
    useTakers.setState((all) => [...all, taker], true);
    return () => useTakers.setState((all) => all.filter((one) => one !== taker), true);
  }, [invitation]);
}
