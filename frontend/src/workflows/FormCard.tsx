import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Button } from "../controls/Button";
import { Disclosure } from "../controls/Disclosure";
import { Failure } from "../controls/Failure";
import { currentConversation, STARTING, startWorkflow } from "../conversations/queries";
import { useCanStartRun } from "../conversations/useChatRuntime";
import type { Form, FormField } from "../runs/events";
import { Question } from "./Question";

export function FormCard({ form: { skill, title, fields } }: { form: Form }) {
  const [inputs, setInputs] = useState<Record<string, string>>(() =>
    Object.fromEntries(fields.map((field) => [field.name, firstAnswer(field)])),
  );
  const canStart = useCanStartRun();
  const start = useMutation({
    mutationKey: STARTING,
    mutationFn: async () => startWorkflow(await currentConversation(), { skill, inputs }),
  });

  const ask = (field: FormField) => (
    <Question
      key={field.name}
      field={field}
      value={inputs[field.name] ?? ""}
      onChange={(value) => setInputs({ ...inputs, [field.name]: value })}
    />
  );
  const tucked = fields.filter(isTucked);
  return (
    <form
      aria-label={title}
      className="card max-w-lg space-y-4 p-5 shadow-xs"
      onSubmit={(event) => {
        event.preventDefault();
        start.mutate();
      }}
    >
      <h2 className="text-base font-semibold">{title}</h2>
      {fields.filter((field) => !isTucked(field)).map(ask)}
      {tucked.length > 0 && (
        <Disclosure summary="More options">
          <div className="mt-2 space-y-4">{tucked.map(ask)}</div>
        </Disclosure>
      )}
      <Failure of={start.error} />
      <Button type="submit" look="primary" disabled={!canStart} busy={start.isPending}>
        Run
      </Button>
    </form>
  );
}

/** A folder stays in view even when empty, since it tells which files will be read. */
export function isTucked({ optional, value, type }: FormField): boolean {
  return optional && value == null && type !== "folder";
}

/** Every answer is held as text, which the server converts as it does on a command line. */
export function firstAnswer({ type, value, optional }: FormField): string {
  if (value == null) return type === "boolean" && !optional ? "false" : "";
  if (Array.isArray(value) && value.every((entry) => typeof entry === "string"))
    return value.join("\n");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}
