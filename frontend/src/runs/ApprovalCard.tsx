import { useMutation } from "@tanstack/react-query";
import { ShieldQuestion } from "lucide-react";
import { useState } from "react";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { Field } from "../controls/Field";
import { TextInput } from "../controls/TextInput";
import { ArgumentFields, ArgumentList } from "./Arguments";
import { withEdits } from "./editing";
import type { Asked } from "./events";
import { answerQuestion } from "./questions";

export function ApprovalCard({ question }: { question: Asked }) {
  const given = question.arguments ?? {};
  const [mode, setMode] = useState<"reading" | "editing" | "rejecting">("reading");
  const [texts, setTexts] = useState<Record<string, string>>({});
  const [reason, setReason] = useState("");
  const answer = useMutation({
    mutationFn: () =>
      answerQuestion(question, {
        approve: mode !== "rejecting",
        arguments: mode === "editing" ? withEdits(given, texts) : null,
        text: mode === "rejecting" ? reason : "",
      }),
  });
  const busy = answer.isPending || answer.isSuccess;
  const turnTo = (next: typeof mode) => () => {
    answer.reset();
    setMode(next);
  };
  return (
    <form
      aria-label="Needs your approval"
      className="card space-y-3 border-caution/50 p-5 text-sm/6"
      onSubmit={(event) => {
        event.preventDefault();
        answer.mutate();
      }}
    >
      <h2 className="flex items-center gap-2.5 text-base font-semibold">
        <ShieldQuestion className="size-5 text-caution" /> Needs your approval
      </h2>
      <p className="font-medium">{question.text}</p>
      <ul className="list-disc space-y-1 pl-5">
        {question.consequences?.map((consequence) => (
          <li key={consequence}>{consequence}</li>
        ))}
      </ul>
      {mode === "editing" ? (
        <ArgumentFields given={given} texts={texts} onTexts={setTexts} />
      ) : (
        <ArgumentList given={given} />
      )}
      {mode === "rejecting" && (
        <Field label="What should happen instead?" hint="You may leave this empty.">
          {(labelled) => <TextInput {...labelled} autoFocus value={reason} onText={setReason} />}
        </Field>
      )}
      <Failure of={answer.error} />
      <div className="flex flex-wrap gap-2">
        <Button type="submit" look="primary" busy={busy}>
          {{ reading: "Approve", editing: "Approve with changes", rejecting: "Reject" }[mode]}
        </Button>
        {mode === "reading" && Object.keys(given).length > 0 && (
          <Button disabled={busy} onClick={turnTo("editing")}>
            Edit
          </Button>
        )}
        <Button disabled={busy} onClick={turnTo(mode === "reading" ? "rejecting" : "reading")}>
          {mode === "reading" ? "Reject…" : "Back"}
        </Button>
      </div>
    </form>
  );
}
