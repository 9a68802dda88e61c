import { Sparkles } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { about, api, body, type Schemas } from "../../../api/client";
import { Button } from "../../../controls/Button";
import { Failure } from "../../../controls/Failure";
import { Field } from "../../../controls/Field";
import { Waiting } from "../../../controls/Spinner";
import { Prose } from "../Prose";
import type { Blueprint } from "../queries";
import { forget, recall, useRemembered } from "../remembered";
import { unread } from "../starting";
import { Remarks, Sheet, type StepProps } from "./Sheet";
import { useConsulting } from "./useConsulting";

const ANYTHING_ELSE = { question: "Is there anything to add or change?", suggestions: [] };

export function Interview({ sitting, blueprint }: StepProps) {
  const { id } = sitting;
  const { interview, notices } = sitting.useState(({ saved }) => saved);
  const [typed, setTyped] = useRemembered<Record<string, string>>(`${id}:answers`, {});
  const asked = interview.length ? interview : [ANYTHING_ELSE];
  const answers = asked
    .map(({ question }) => ({ question, answer: typed[question]?.trim() ?? "" }))
    .filter(({ answer }) => answer);
  const drafting = useConsulting(
    sitting,
    (revision, signal) =>
      body(
        api.POST("/api/library/wizard/drafts/{id}/interview", {
          ...about(id),
          body: { revision, answers },
          signal,
        }),
      ),
    () => {
      forget(unread(id));
      setTyped(undefined);
    },
  );
  const begin = useEffectEvent(() => recall(unread(id)) && drafting.mutate());
  useEffect(() => {
    begin();
    return () => forget(unread(id));
  }, [id]);

  const isDone = drafting.isSuccess && !interview.length;
  return (
    <Sheet
      title={isDone ? "Here is a first draft" : "A few questions"}
      text="The model drafts the skill from what you tell it. You can change any of it in the next steps."
    >
      <Remarks of={notices} />
      {isDone && <SoFar blueprint={blueprint} />}
      {drafting.isPending ? (
        <Waiting>Drafting your skill…</Waiting>
      ) : (
        <form
          className="space-y-5"
          onSubmit={(event) => {
            event.preventDefault();
            drafting.mutate();
          }}
        >
          {asked.map((one) => (
            <Asked
              key={one.question}
              {...one}
              answer={typed[one.question] ?? ""}
              onAnswer={(answer) => setTyped({ ...typed, [one.question]: answer })}
            />
          ))}
          <Failure of={drafting.error}>
            <Button type="submit">Try again</Button>
            <p className="self-center text-soft">Or go on, and fill in the steps yourself.</p>
          </Failure>
          <Button type="submit" look="primary" disabled={!answers.length}>
            <Sparkles /> Update the draft
          </Button>
        </form>
      )}
      {!isDone && <SoFar blueprint={blueprint} />}
    </Sheet>
  );
}

type AskedProps = Schemas["InterviewQuestion"] & {
  answer: string;
  onAnswer: (answer: string) => void;
};

function Asked({ question, suggestions, answer, onAnswer }: AskedProps) {
  // What the person typed is added to, and one suggestion takes the place of another.
  const isOwn = answer.trim() && !suggestions.includes(answer);
  return (
    <div className="space-y-2">
      <Field label={question}>
        {(labelled) => <Prose {...labelled} value={answer} onText={onAnswer} />}
      </Field>
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {[...new Set(suggestions)].map((one) => (
          <button
            key={one}
            type="button"
            aria-pressed={answer === one}
            onClick={() => onAnswer(isOwn ? `${answer.trimEnd()} ${one}` : one)}
            className="rounded-2xl border bg-card px-3 py-1.5 text-left text-sm hover:border-accent/60 aria-pressed:border-accent aria-pressed:bg-accent/6"
          >
            {one}
          </button>
        ))}
      </div>
    </div>
  );
}

function SoFar({ blueprint: { title, purpose, steps } }: { blueprint: Blueprint }) {
  if (!title && !purpose) return null;
  return (
    <section aria-label="The draft so far" className="space-y-2 rounded-2xl bg-panel p-4 text-sm/6">
      <p className="text-xs font-medium text-soft">The draft so far</p>
      <h3 className="text-base font-semibold">{title}</h3>
      <p>{purpose}</p>
      <ol className="list-decimal space-y-1 pl-5 marker:text-soft empty:hidden">
        {[...new Set(steps)].filter(Boolean).map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
    </section>
  );
}
