import { Check } from "lucide-react";
import { Button } from "../../../controls/Button";
import { Caution } from "../../../controls/Caution";
import { Failure } from "../../../controls/Failure";
import type { Blueprint } from "../queries";
import { isSaved, type Sitting } from "./sitting";

const ANSWERS: Record<keyof Blueprint, string> = {
  title: "Its name",
  name: "Its short name",
  purpose: "What it is for",
  should_start: "How people ask",
  should_not_start: "What should not start it",
  steps: "The steps",
  notes: "Rules and background",
  questions: "What to ask",
  report: "The figures and the report",
  customisation: "Its settings",
  output: "The result",
  script_uses: "When to run its scripts",
  capabilities: "What it may touch",
  asks_first: "Whether it asks first",
};

export function SaveState({ sitting }: { sitting: Sitting }) {
  const state = sitting.useState();
  const isHeld = state.failure || state.clashes.length > 0;
  return (
    <p className="flex shrink-0 items-center gap-1.5 px-2 text-xs text-soft">
      {isSaved(state) && <Check className="size-3.5" />}
      {isSaved(state) ? "Saved" : isHeld ? "Not saved yet" : "Saving…"}
    </p>
  );
}

export function SaveTrouble({ sitting }: { sitting: Sitting }) {
  const { saved, clashes, failure } = sitting.useState();
  if (!clashes.length && !failure) return null;
  return (
    <div className="mx-auto w-full max-w-3xl shrink-0 px-4 pb-3">
      {clashes.length ? (
        <div role="alert">
          <Caution>
            <p>This draft was changed in another window too. Which should stand?</p>
            {clashes.map((key) => (
              <p key={key} className="line-clamp-3">
                <b className="font-medium">{ANSWERS[key]}</b> {there(saved.blueprint[key])}
              </p>
            ))}
            <div className="flex flex-wrap gap-2">
              <Button onClick={() => sitting.settle("mine")}>Keep what is here</Button>
              <Button onClick={() => sitting.settle("theirs")}>Use the other window’s</Button>
            </div>
          </Caution>
        </div>
      ) : (
        <Failure of={{ message: `${failure?.message}\nYour changes are kept in this browser.` }}>
          <Button onClick={sitting.save}>Save again</Button>
        </Failure>
      )}
    </div>
  );
}

function there(answer: unknown): string {
  const parts = [answer].flat();
  if (!parts.every((part) => typeof part === "string")) return "differs there.";
  return parts.join("") ? `there: “${parts.join("; ")}”` : "is empty there.";
}
