import { ClipboardCheck } from "lucide-react";
import { Bullets } from "../../controls/Bullets";
import { Button, buttonClass } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { parted } from "../../review/excerpts";
import { useReview } from "../../review/queries";
import { openOverlay } from "../../shell/overlay";
import { links } from "../../shell/route";
import { ApprovalCard } from "../ApprovalCard";
import { Note } from "../Note";
import { QuestionCard } from "../QuestionCard";
import type { Reply } from "../reply";

const MOST_LISTED = 6;

/** What a run wants of a person: an answer, a review, or a look at why it failed. */
export function Attention({ run, reply: { cards, ending } }: { run: string; reply: Reply }) {
  return (
    <div className="space-y-3 empty:hidden">
      {cards.map(({ id, activityType, content }) => {
        if (activityType === "note") return <Note key={id} {...content} />;
        if (activityType !== "question") return null;
        if (content.kind === "approval") return <ApprovalCard key={id} question={content} />;
        return <QuestionCard key={id} question={content} hasOwnBox />;
      })}
      {ending && "message" in ending && <Failure of={ending} />}
      {(ending?.status === "review" || ending?.status === "failed") && <Review run={run} />}
    </div>
  );
}

function Review({ run }: { run: string }) {
  const { cases = [], next } = useReview(run).data ?? {};
  if (!cases.length) return null;
  const title = next ? "Reviewed" : "Needs your review";
  return (
    <section aria-label={title} className="card space-y-3 p-5">
      <h2 className="flex items-center gap-2.5 font-semibold">
        <ClipboardCheck className={`size-5 ${next ? "text-soft" : "text-caution"}`} /> {title}
      </h2>
      <Bullets of={cases.slice(0, MOST_LISTED).map(({ reason }) => parted(reason)[0])} />
      {cases.length > MOST_LISTED && (
        <p className="text-sm text-soft">And {cases.length - MOST_LISTED} more.</p>
      )}
      {next ? (
        <a href={links.run(next)} className={buttonClass("plain")}>
          See the run that went on from it
        </a>
      ) : (
        <Button look="primary" onClick={() => openOverlay({ name: "review", run })}>
          Open the review
        </Button>
      )}
    </section>
  );
}
