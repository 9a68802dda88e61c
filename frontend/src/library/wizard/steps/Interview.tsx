import { Sparkles } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { about, api, body, type Schemas } from "../../../api/client";
import { Button } from "../../../controls/Button";
import { Failure } from "../../../controls/Failure";
import { Field } from "../../../controls/Field";
import { Waiting } from "../../../controls/Spinner";
import { Prose } from "../Prose";
import { forget, recall, useRemembered } from "../remembered";
import { unread } from "../starting";
import { Sheet, type StepProps } from "./Sheet";
import { Summary } from "./Summary";
import { useConsulting } from "./useConsulting";

const THE_JOB = { question: "What job should it do?", suggestions: [] };
const ANYTHING_ELSE = { question: "Is there anything to add or change?", suggestions: [] };

export function Interview({ sitting, blueprint }: StepProps) {
  const { id } = sitting;
  const interview = sitting.useState(({ saved }) => saved.interview);
  const [typed, setTyped] = useRemembered<Record<string, string>>(`${id}:answers`, {});
  const asked = interview.length ? interview : [blueprint.purpose ? ANYTHING_ELSE : THE_JOB];
  const said = asked.map(({ question }) => ({ question, answer: typed[question]?.trim() ?? "" }));
  // The model is told which of its own questions were skipped, so that it does not ask again.
  const answers = said.filter(({ answer }) => answer || interview.length);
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
  const summary = <Summary label="The draft so far" blueprint={blueprint} />;
  return (
    <Sheet
      title={isDone ? "Here is a first draft" : "A few questions"}
      text="The model drafts the skill from what you tell it. You can change any of it in the next steps."
    >
      {isDone && summary}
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
          <Button type="submit" look="primary" disabled={!said.some(({ answer }) => answer)}>
            <Sparkles /> Update the draft
          </Button>
        </form>
      )}
      {!isDone && summary}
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
