import { useMutation } from "@tanstack/react-query";
import { CircleCheck, CircleDashed, ClipboardCheck, RotateCw } from "lucide-react";
import { Button } from "../controls/Button";
import { Loaded } from "../controls/Loaded";
import { STARTING } from "../conversations/queries";
import { useCanStartRun } from "../conversations/useChatRuntime";
import { FilesButton } from "../files/FilesButton";
import { warnOfFailure } from "../shell/Notices";
import { openOverlay } from "../shell/overlay";
import { counted } from "../wording";
import { parted } from "./excerpts";
import { goOn, type Review, useReview } from "./queries";

const MOST_LISTED = 6;

/** What a run sent to review, if anything. */
export function ReviewCard({ run, isLast }: { run: string; isLast: boolean }) {
  return (
    <Loaded query={useReview(run)}>
      {(review) => review.cases.length > 0 && <Summary review={review} isLast={isLast} />}
    </Loaded>
  );
}

function Summary({ review, isLast }: { review: Review; isLast: boolean }) {
  const { run, cases, next } = review;
  const canStart = useCanStartRun();
  const going = useMutation({ mutationKey: STARTING, mutationFn: goOn, onError: warnOfFailure });
  // Later words may have settled it, or may have been about something else.
  const isWaiting = isLast && !next;
  const title = isWaiting ? "Needs your review" : next ? "Reviewed" : "Sent to review";
  const open = () => openOverlay({ name: "review", run });
  const left = cases.filter(({ settled }) => !settled).length;
  return (
    <section aria-label={title} className="card space-y-3 p-5 text-sm/6">
      <h2 className="flex items-center gap-2.5 text-base font-semibold">
        <ClipboardCheck className={`size-5 ${isWaiting ? "text-caution" : "text-soft"}`} /> {title}
      </h2>
      <ul className="space-y-2">
        {cases.slice(0, MOST_LISTED).map(({ id, reason, settled }) => (
          <li key={id} className={`flex gap-3 pl-0.5 ${settled || !isWaiting ? "text-soft" : ""}`}>
            {settled ? (
              <CircleCheck role="img" aria-label="Settled" className="mt-1 text-accent" />
            ) : (
              <CircleDashed className="mt-1 text-soft" />
            )}
            {cases.length > 1 ? parted(reason)[0] : reason}
          </li>
        ))}
      </ul>
      {cases.length > MOST_LISTED && (
        <p className="text-soft">And {cases.length - MOST_LISTED} more.</p>
      )}
      {!isLast && !next && <Button onClick={open}>Open the review</Button>}
      {isWaiting && (
        <div className="flex flex-wrap gap-2 pt-1">
          <Button look="primary" onClick={open}>
            {left ? `Review ${counted(left, "case")}` : "Open the review"}
          </Button>
          <Button disabled={!canStart} onClick={() => going.mutate(review)}>
            <RotateCw /> Run again
          </Button>
          <FilesButton />
        </div>
      )}
    </section>
  );
}
