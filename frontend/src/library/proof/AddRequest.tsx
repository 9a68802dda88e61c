import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../../api/client";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { Field } from "../../controls/Field";
import { TextInput } from "../../controls/TextInput";
import { changing } from "../queries";
import { at } from "./queries";

export function AddRequest({ skill, base }: { skill: string; base: string }) {
  const [query, setQuery] = useState("");
  const add = useMutation({
    mutationFn: (should_trigger: boolean) =>
      changing(
        api.POST("/api/library/skills/{key}/tests/triggers", {
          params: at(skill),
          body: { base, query, should_trigger },
        }),
      ),
    onSuccess: () => setQuery(""),
  });
  const disabled = !query.trim() || add.isPending;
  return (
    <div className="space-y-2">
      <Field label="Add a request, as someone might word it">
        {(labelled) => <TextInput {...labelled} maxLength={4000} value={query} onText={setQuery} />}
      </Field>
      <div className="flex flex-wrap gap-2">
        <Button disabled={disabled} onClick={() => add.mutate(true)}>
          Should start it
        </Button>
        <Button disabled={disabled} onClick={() => add.mutate(false)}>
          Should not start it
        </Button>
      </div>
      <Failure of={add.error} />
    </div>
  );
}
