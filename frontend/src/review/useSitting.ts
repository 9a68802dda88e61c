import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { cache } from "../api/cache";
import { STARTING } from "../conversations/queries";
import { closeOverlay } from "../shell/overlay";
import { decide, goOn, type Review, type Ruling, supply } from "./queries";

export type Sitting = ReturnType<typeof useSitting>;

/** Which case is in view. Settling one brings the next, and settling the last goes on with the work. */
export function useSitting(review: Review) {
  const { run, cases } = review;
  const [at, setAt] = useState(() =>
    Math.max(
      0,
      cases.findIndex((one) => !one.settled),
    ),
  );
  const [news, setNews] = useState<string[]>([]);

  const going = useMutation({
    mutationKey: STARTING,
    mutationFn: () => goOn(review),
    onSuccess: closeOverlay,
  });
  const changing = useMutation({
    mutationFn: (change: () => Promise<Review>) => change(),
    onError: () => cache.invalidateQueries({ queryKey: ["review", run] }),
    onSuccess(after) {
      cache.setQueryData(["review", run], after);
      const known = decisionIds(review);
      setNews(decisionIds(after).filter((id) => !known.includes(id)));
      const open = after.cases.flatMap((one, index) => (one.settled ? [] : [index]));
      if (open.length) setAt(open.find((index) => index >= at) ?? open[0] ?? at);
      else going.mutate();
    },
  });
  const isBusy = changing.isPending || going.isPending;
  const change = (how: () => Promise<Review>) => isBusy || changing.mutate(how);

  return {
    run,
    conversation: review.conversation,
    at,
    isBusy,
    error: changing.error ?? going.error,
    /** The ids of what was last decided. */
    news,
    show(index: number) {
      changing.reset();
      setNews([]);
      setAt(Math.min(Math.max(index, 0), cases.length - 1));
    },
    decide: (...rulings: Ruling[]) =>
      change(async () => {
        let after = review;
        for (const ruling of rulings) after = await decide(run, { ...ruling, case: cases[at]?.id });
        return after;
      }),
    supply: (insteadOf: string, file: File) => change(() => supply(run, insteadOf, file)),
    goOn: () => going.mutate(),
  };
}

function decisionIds({ cases }: Review): string[] {
  return cases.flatMap(({ decisions }) => decisions.map(({ id }) => id));
}
