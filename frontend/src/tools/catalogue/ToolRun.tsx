import { Check, CircleAlert } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { about, api } from "../../api/client";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { Waiting } from "../../controls/Spinner";
import { TextInput } from "../../controls/TextInput";
import { nameOf } from "../../files/paths";
import { UsedSkills } from "../../library/versions/UsedSkills";
import { openPreview } from "../../previews/open";
import { InReply } from "../../previews/replyContext";
import { resultOf } from "../../runs/detail";
import type { Asked } from "../../runs/events";
import { useFollowed } from "../../runs/follow";
import { answerQuestion, openQuestion } from "../../runs/questions";
import { ReplyCard } from "../../runs/ReplyCard";
import { NO_REPLY, type Step } from "../../runs/reply";
import { DetailView } from "../../runs/StepDetail";
import { useReplies } from "../../runs/useReplies";
import { warnOfFailure } from "../../shell/Notices";

const stop = (run: string) => api.POST("/api/runs/{id}/stop", about(run)).catch(warnOfFailure);

export function ToolRun({ run, conversation }: { run: string; conversation: string }) {
  const reply = useReplies(useMemo(() => [run], [run]))[run]?.reply ?? NO_REPLY;
  const { cards, ending, parts } = reply;
  const question = openQuestion(reply);
  const step = parts.findLast((part): part is Step => part.kind === "step" && Boolean(part.result));
  const hasCard = cards.some(({ activityType }) => ["file", "lesson"].includes(activityType));
  // Left waiting for an answer that no one can give, it would block the next try.
  useEffect(
    () => () => {
      if (openQuestion(useFollowed.getState()[run]?.reply ?? NO_REPLY)) void stop(run);
    },
    [run],
  );
  return (
    <section aria-label="Result" aria-live="polite" className="space-y-3">
      {ending && step && <Ended {...{ step, conversation, hasCard }} />}
      {ending && "message" in ending && step?.state !== "failed" && <Failure of={ending} />}
      {ending?.status === "cancelled" && <p className="text-sm text-soft">It was stopped.</p>}
      <InReply value={{ run, isUnderWay: !ending }}>
        {cards.map((card) => (
          <ReplyCard key={card.id} card={card} />
        ))}
      </InReply>
      {ending && (
        <p className="ml-4.5 empty:hidden">
          <UsedSkills run={run} />
        </p>
      )}
      {question?.kind === "question" && <Answer question={question} />}
      {!ending && (
        <div className="flex items-center justify-between">
          <Waiting>{question ? "Waiting for you…" : "Running…"}</Waiting>
          <Button look="quiet" onClick={() => stop(run)}>
            Stop
          </Button>
        </div>
      )}
    </section>
  );
}

type EndedProps = { step: Step; conversation: string; hasCard: boolean };

function Ended({ step, conversation, hasCard }: EndedProps) {
  const { made, ...detail } = useMemo(() => resultOf(step), [step]);
  // The card says the same, without the ids.
  if (hasCard) detail.sections = detail.sections.filter(({ label }) => label !== "Result");
  return (
    <div className="space-y-2 text-sm">
      <p className="flex gap-2.5 font-medium *:mt-0.5">
        {step.state === "done" ? (
          <Check className="text-accent" />
        ) : (
          <CircleAlert className="text-danger" role="img" aria-label="Failed:" />
        )}
        {step.title}
      </p>
      <DetailView detail={detail} />
      {made.map((path) => (
        <button
          key={path}
          type="button"
          className="link ml-6.5 block"
          onClick={() => openPreview({ name: nameOf(path), source: { conversation, path } })}
        >
          Open {path}
        </button>
      ))}
    </div>
  );
}

function Answer({ question }: { question: Asked }) {
  const [text, setText] = useState("");
  return (
    <form
      action={() => answerQuestion(question, { text }).catch(warnOfFailure)}
      className="flex gap-2"
    >
      <TextInput required aria-label="Your answer" value={text} onText={setText} />
      <Button type="submit">Answer</Button>
    </form>
  );
}
