import { useMutation } from "@tanstack/react-query";
import { MessageCircleQuestion } from "lucide-react";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { Markdown } from "../conversations/Markdown";
import type { Asked } from "./events";
import { answerQuestion } from "./questions";

type Props = {
  question: Asked;
  /** It stands where there is no chat's box to type in. */
  hasOwnBox?: boolean;
};

export function QuestionCard({ question, hasOwnBox }: Props) {
  const answer = useMutation({ mutationFn: (text: string) => answerQuestion(question, { text }) });
  const choices = question.choices ?? [];
  return (
    <section aria-label="A question for you" className="card space-y-3 p-5">
      <div className="flex gap-2.5">
        <MessageCircleQuestion className="mt-1 size-5 text-accent" />
        <div className="min-w-0">
          <Markdown text={question.text} />
        </div>
      </div>
      {choices.length > 0 && (
        <div className="flex flex-wrap gap-2">
          {choices.map((choice) => (
            <button
              key={choice}
              type="button"
              disabled={answer.isPending || answer.isSuccess}
              onClick={() => answer.mutate(choice)}
              className="rounded-lg border px-3.5 py-2 text-left text-sm font-medium not-disabled:hover:bg-ink/5 disabled:opacity-45"
            >
              {choice}
            </button>
          ))}
        </div>
      )}
      <p className="text-sm text-soft">
        {choices.length > 0 ? "Or type your own answer below." : "Type your answer below."}
      </p>
      {hasOwnBox && (
        <form
          action={(form) => answer.mutate(String(form.get("text")))}
          className="flex items-center gap-2"
        >
          <input
            name="text"
            aria-label="Your answer"
            required
            autoComplete="off"
            className="input"
          />
          <Button type="submit" look="primary" busy={answer.isPending || answer.isSuccess}>
            Answer
          </Button>
        </form>
      )}
      <Failure of={answer.error} />
    </section>
  );
}
