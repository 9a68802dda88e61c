import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { about, api, body, type Schemas } from "../../api/client";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { startWorkflow } from "../../conversations/queries";
import type { FormField } from "../../runs/events";
import { links } from "../../shell/route";
import { Question } from "../Question";

type Props = {
  run: string;
  saved: Schemas["SavedWorkflow"];
  onStarted: () => void;
  children: ReactNode;
};

/** It runs in the chat that it came from, where the attached files are. */
export function RunNow({ run, saved, onStarted, children }: Props) {
  const asked = saved.inputs.filter(({ type }) => type !== "list");
  const [inputs, setInputs] = useState<Record<string, string>>(() =>
    Object.fromEntries(asked.map(({ name, value }) => [name, String(value ?? "")])),
  );
  const start = useMutation({
    async mutationFn() {
      const { conversation } = await body(api.GET("/api/runs/{id}", about(run)));
      const form = { skill: saved.name, inputs, use_model: saved.needs_model };
      await startWorkflow(conversation, form);
      location.assign(links.conversation(conversation));
    },
    onSuccess: onStarted,
  });
  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        start.mutate();
      }}
    >
      {asked.map((one) => (
        <Question
          key={one.name}
          field={{ ...one, optional: one.type !== "month", usual: one.value } as FormField}
          value={inputs[one.name] ?? ""}
          onChange={(value) => setInputs({ ...inputs, [one.name]: value })}
        />
      ))}
      <Failure of={start.error} />
      <div className="flex flex-wrap gap-2">
        <Button type="submit" look="primary" busy={start.isPending}>
          Run it
        </Button>
        {children}
      </div>
    </form>
  );
}
