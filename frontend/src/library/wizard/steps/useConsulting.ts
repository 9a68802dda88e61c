import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import type { Sitting } from "../draft/sitting";
import type { Draft } from "../queries";

type Call = (revision: number, signal: AbortSignal) => Promise<Draft>;

/** Has the model work on the draft. Saving waits for that, so leaving the step gives it up. */
export function useConsulting(sitting: Sitting, call: Call, onDone?: () => void) {
  const asking = useRef<AbortController>(null);
  useEffect(() => () => asking.current?.abort(), []);
  return useMutation({
    mutationFn() {
      asking.current = new AbortController();
      const { signal } = asking.current;
      return sitting.work(async (revision) => ({ draft: await call(revision, signal) }));
    },
    onSuccess: onDone,
  });
}
