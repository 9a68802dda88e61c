import { RotateCw } from "lucide-react";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { FilesButton } from "../files/FilesButton";
import { Review } from "../runs/Review";
import type { Ending } from "../runs/reply";
import { useRerun } from "./useRerun";

/** How a run ended, unless it simply went well. `lastRun` is set for the latest reply alone. */
export function Outcome({ ending, lastRun }: { ending: Ending; lastRun?: string }) {
  const needsMending = ending.status === "failed" || ending.status === "review";
  const { canStart, canLeaveOut, start } = useRerun(needsMending ? lastRun : undefined);
  const moves = (leftOut: string[]) => (
    <>
      <Button disabled={!canStart} onClick={() => start(leftOut)}>
        <RotateCw /> Run again
      </Button>
      <FilesButton />
    </>
  );
  if ("message" in ending) return <Failure of={ending}>{lastRun && moves([])}</Failure>;
  if (ending.status === "cancelled") return <p className="text-sm text-soft">Stopped.</p>;
  return (
    needsMending && (
      <Review items={ending.review} canLeaveOut={canLeaveOut} moves={lastRun ? moves : undefined} />
    )
  );
}
