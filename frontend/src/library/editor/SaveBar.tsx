import { useStore } from "zustand";
import { Button } from "../../controls/Button";
import { openOverlay } from "../../shell/overlay";
import type { Skill } from "../queries";
import { isInUse } from "../skill/versions";
import { isUnsaved, startOver, type WorkStore } from "./work";

type Props = { store: WorkStore; isSaving: boolean; onSave: () => void; onDiscard: () => void };

export function SaveBar({ store, isSaving, onSave, onDiscard }: Props) {
  const work = useStore(store);
  const hasChanges = isUnsaved(work);

  function askToDiscard() {
    const removal = {
      verb: "Discard",
      what: "your changes",
      consequence: "The files go back to how they were last saved.",
      async remove() {
        startOver(store, store.getState().base);
        onDiscard();
      },
    };
    openOverlay({ name: "removal", removal });
  }

  return (
    <form
      action={onSave}
      className="flex shrink-0 flex-wrap items-center gap-2 border-t bg-card px-4 py-2.5"
    >
      <p role="status" className="min-w-0 flex-1 text-sm text-soft">
        {hasChanges ? "Not saved yet" : standing(work.base)}
      </p>
      {hasChanges && (
        <>
          <input
            aria-label="What changed"
            placeholder="What changed? (optional)"
            maxLength={500}
            className="input min-h-9 py-1.5 max-sm:order-first sm:w-72"
            value={work.note}
            onChange={({ target }) => store.setState({ note: target.value })}
          />
          <Button look="quiet" disabled={isSaving} onClick={askToDiscard}>
            Discard
          </Button>
        </>
      )}
      <Button
        type="submit"
        look={hasChanges ? "primary" : "plain"}
        title="Ctrl+S"
        aria-keyshortcuts="Control+S Meta+S"
        busy={isSaving}
        disabled={!hasChanges}
      >
        Save
      </Button>
    </form>
  );
}

function standing(skill: Skill): string {
  if (!skill.imported || skill.source === "attached") return "No changes";
  return `Version ${skill.imported.number} is ${isInUse(skill) ? "published" : "saved, and not published yet"}`;
}
