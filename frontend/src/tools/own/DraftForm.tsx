import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { closeDraft } from "./editing";

type Props = {
  title: string;
  verb: string;
  isReady: boolean;
  save: () => Promise<unknown>;
  children: ReactNode;
};

/** It is no dialog, since Escape is how a keyboard leaves the editor. */
export function DraftForm({ title, verb, isReady, save, children }: Props) {
  const saving = useMutation({ mutationFn: save, onSuccess: closeDraft });
  return (
    <form
      aria-label={title}
      onSubmit={(event) => {
        event.preventDefault();
        saving.mutate();
      }}
      className="@container space-y-4"
    >
      <h2 className="text-lg font-semibold">{title}</h2>
      {children}
      <Failure of={saving.error} />
      <div className="flex justify-end gap-2 border-t pt-4">
        <Button look="quiet" onClick={closeDraft}>
          Cancel
        </Button>
        <Button type="submit" look="primary" disabled={!isReady} busy={saving.isPending}>
          {verb}
        </Button>
      </div>
    </form>
  );
}
