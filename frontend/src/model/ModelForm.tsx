import { CircleCheck } from "lucide-react";
import type { Schemas } from "../api/client";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { announce } from "../shell/Notices";
import { closeOverlay } from "../shell/overlay";
import { HOSTS, type Host } from "./hosts";
import { AddressField, KeyField, NameField } from "./ModelFields";
import { useModelDraft } from "./useModelDraft";

export function ModelForm({ saved, host }: { saved: Schemas["ModelState"]; host: Host }) {
  const draft = useModelDraft(saved, host);
  const { test, save, isComplete } = draft;

  function choose(choice: Schemas["ModelChoice"] | null) {
    const onSuccess = () => {
      closeOverlay();
      announce(choice ? `Dabhand now uses ${choice.name}.` : "The model is disconnected.");
    };
    save.mutate(choice, { onSuccess });
  }

  return (
    <form action={() => choose(draft.choice)} className="space-y-4">
      {host === "local" && <AddressField draft={draft} />}
      <KeyField draft={draft} />
      <NameField draft={draft} />
      <p className="text-sm/6 text-soft">
        Your messages and the text of your documents are sent to{" "}
        {host === "local" ? "this address" : HOSTS[host]}.
      </p>
      <Failure of={save.error ?? test.error} />
      {test.isSuccess && (
        <p
          role="status"
          className="flex items-center gap-2.5 rounded-xl bg-accent/10 p-3.5 text-sm"
        >
          <CircleCheck className="text-accent" /> It works: the model answered and used a tool.
        </p>
      )}
      <div className="flex flex-wrap gap-2 border-t pt-4">
        {saved.name && (
          <Button look="quiet" onClick={() => choose(null)}>
            Disconnect
          </Button>
        )}
        <span className="flex-1" />
        <Button disabled={!isComplete} busy={test.isPending} onClick={() => test.mutate()}>
          Test connection
        </Button>
        <Button type="submit" look="primary" disabled={!isComplete} busy={save.isPending}>
          Save
        </Button>
      </div>
    </form>
  );
}
