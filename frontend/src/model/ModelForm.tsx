import { CircleCheck } from "lucide-react";
import type { Schemas } from "../api/client";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { ADDRESSES, HOSTS } from "./hosts";
import { AddressField, ContextField, KeyField, NameField } from "./ModelFields";
import { useDisconnect } from "./queries";
import { type Editing, useModelDraft } from "./useModelDraft";

type Props = Editing & { onDone(state: Schemas["ModelState"]): void; onBack?(): void };

export function ModelForm({ onDone, onBack, ...editing }: Props) {
  const { host, saved } = editing;
  const draft = useModelDraft(editing);
  const disconnect = useDisconnect(saved?.id);
  const { test, save, isComplete } = draft;
  const hasAddress = host in ADDRESSES || Boolean(draft.url);
  const then = { onSuccess: onDone };
  return (
    <form action={() => save.mutate(draft.choice, then)} className="space-y-4">
      {hasAddress && <AddressField draft={draft} />}
      <KeyField draft={draft} />
      <NameField draft={draft} />
      {hasAddress && <ContextField draft={draft} />}
      <p className="text-sm/6 text-soft">
        Your messages, pictures and the text of your documents are sent to{" "}
        {hasAddress ? "this address" : HOSTS[host]}.
      </p>
      {/* The form can be taller than the window. */}
      <div className="sticky bottom-0 -mb-5 space-y-4 border-t bg-card py-4">
        <Failure of={save.error ?? disconnect.error ?? test.error} />
        {test.isSuccess && (
          <p
            role="status"
            className="flex items-center gap-2.5 rounded-xl bg-accent/10 p-3.5 text-sm"
          >
            <CircleCheck className="text-accent" /> It works: the model answered and used a tool.
          </p>
        )}
        <div className="flex flex-wrap justify-end gap-2">
          {onBack && (
            <Button look="quiet" onClick={onBack}>
              Back
            </Button>
          )}
          {saved && (
            <Button look="quiet" onClick={() => disconnect.mutate(undefined, then)}>
              Disconnect
            </Button>
          )}
          <span className="flex flex-1 justify-end gap-2">
            <Button disabled={!isComplete} busy={test.isPending} onClick={() => test.mutate()}>
              Test connection
            </Button>
            <Button type="submit" look="primary" disabled={!isComplete} busy={save.isPending}>
              Save
            </Button>
          </span>
        </div>
      </div>
    </form>
  );
}
