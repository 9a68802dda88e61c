import { RotateCw } from "lucide-react";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { FilesButton } from "../files/FilesButton";
import { ReviewCard } from "../review/ReviewCard";
import type { Ending } from "../runs/reply";
import { useRerun } from "./useRerun";

type Props = { ending: Ending; run: string; isLast: boolean };

/** How a run ended, unless it simply went well. */
export function Outcome({ ending, run, isLast }: Props) {
  if (ending.status === "cancelled") return <p className="text-sm text-soft">Stopped.</p>;
  const review = <ReviewCard run={run} isLast={isLast} />;
  if (!("message" in ending)) return ending.status === "review" && review;
  return (
    <>
      <Failure of={ending}>{isLast && <Retry run={run} />}</Failure>
      {/* A script may have failed just because a file needs review. */}
      {isLast && review}
    </>
  );
}

function Retry({ run }: { run: string }) {
  const { canStart, start } = useRerun(run);
  return (
    <>
      <Button disabled={!canStart} onClick={() => start()}>
        <RotateCw /> Run again
      </Button>
      <FilesButton />
    </>
  );
}
