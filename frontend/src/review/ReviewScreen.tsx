import { ChevronLeft, ChevronRight, X } from "lucide-react";
import type { KeyboardEvent } from "react";
import { Button, IconButton } from "../controls/Button";
import { asModal } from "../controls/Dialog";
import { Loaded } from "../controls/Loaded";
import { closeOverlay } from "../shell/overlay";
import { CaseView } from "./CaseView";
import { DecisionList } from "./DecisionList";
import { type Review, useReview } from "./queries";
import { useSitting } from "./useSitting";

export function ReviewScreen({ run }: { run: string }) {
  const query = useReview(run);
  return (
    <dialog
      ref={asModal}
      aria-label="Review"
      onCancel={closeOverlay}
      className="m-auto h-dvh max-h-none w-screen max-w-none overflow-hidden bg-page text-ink backdrop:bg-black/45 lg:h-[min(100dvh-3rem,56rem)] lg:w-[min(100vw-3rem,84rem)] lg:rounded-2xl lg:border lg:shadow-2xl"
    >
      <div className="absolute top-2.5 right-2.5">
        <IconButton icon={X} label="Close" onClick={closeOverlay} />
      </div>
      <div className={query.data ? "h-full" : "p-14"}>
        <Loaded query={query}>{(review) => <Cases review={review} />}</Loaded>
      </div>
    </dialog>
  );
}

function Cases({ review }: { review: Review }) {
  const sitting = useSitting(review);
  const { at, show } = sitting;
  const { cases } = review;
  const shown = cases[at];
  const settled = cases.filter((one) => one.settled).length;
  const elsewhere = cases
    .flatMap(({ decisions }) => decisions)
    .filter(({ id }) => sitting.news.includes(id) && !shown?.decisions.some((d) => d.id === id));

  function turn({ key, target, altKey }: KeyboardEvent) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step && !altKey && !(target as Element).closest("input, [data-source]")) show(at + step);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the arrow keys stand for two buttons.
    <div className="flex h-full flex-col" onKeyDown={turn}>
      <header className="flex h-14 shrink-0 items-center gap-1 pr-13 pl-5">
        <h2 className="mr-auto text-lg font-semibold whitespace-nowrap">Review</h2>
        {settled === cases.length && (
          <Button look="primary" busy={sitting.isBusy} onClick={sitting.goOn}>
            Go on
          </Button>
        )}
        <IconButton
          icon={ChevronLeft}
          label="Previous"
          disabled={!at}
          onClick={() => show(at - 1)}
        />
        <p className="text-sm whitespace-nowrap text-soft tabular-nums">
          {at + 1} of {cases.length}
        </p>
        <IconButton
          icon={ChevronRight}
          label="Next"
          disabled={at + 1 >= cases.length}
          onClick={() => show(at + 1)}
        />
      </header>
      <div
        role="progressbar"
        aria-label="Settled"
        aria-valuenow={settled}
        aria-valuemax={cases.length}
        className="h-0.75 shrink-0 bg-line"
      >
        <div
          className="h-full bg-accent transition-[width]"
          style={{ width: `${(100 * settled) / cases.length}%` }}
        />
      </div>
      <div aria-live="polite" className="shrink-0 border-b bg-accent/6 px-5 empty:hidden">
        <DecisionList decisions={elsewhere} />
      </div>
      {shown && <CaseView key={shown.id} shown={shown} sitting={sitting} />}
    </div>
  );
}
