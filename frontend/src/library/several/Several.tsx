import { ListChecks } from "lucide-react";
import { useState } from "react";
import { Button } from "../../controls/Button";
import { Dialog } from "../../controls/Dialog";
import { useFirstFew } from "../../controls/useFirstFew";
import { closeOverlay, openOverlay } from "../../shell/overlay";
import { counted } from "../../wording";
import type { Entry } from "../queries";
import { Actions, needsNoPage } from "./Actions";
import { ChoiceRow } from "./ChoiceRow";
import { useInTurn } from "./useInTurn";

const labelFor = (entries: Entry[]) =>
  entries.some(needsNoPage) ? "Approve or remove several" : "Remove several";

export function ChooseSeveral({ among }: { among: Entry[] }) {
  if (among.length < 2) return null;
  return (
    <Button look="quiet" onClick={() => openOverlay({ name: "several-skills", listed: among })}>
      <ListChecks /> {labelFor(among)}
    </Button>
  );
}

/** `listed` is as it was on opening, so that a version that arrives later is not approved unseen. */
export function SeveralDialog({ listed }: { listed: Entry[] }) {
  const [ticked, setTicked] = useState(new Set<Entry>());
  const turns = useInTurn();
  const left = listed.filter((one) => !turns.done.has(one));
  const chosen = left.filter((one) => ticked.has(one));
  const { shown, more } = useFirstFew(left, 50);
  const hasAll = chosen.length === left.length;
  const toggle = (entry: Entry) =>
    setTicked(
      new Set(ticked.has(entry) ? chosen.filter((one) => one !== entry) : [...chosen, entry]),
    );
  return (
    <Dialog title={labelFor(listed)} isWide onClose={closeOverlay}>
      <fieldset disabled={turns.isBusy} className="min-w-0 space-y-2">
        <div className="flex items-center justify-between text-sm">
          <p className="text-soft">
            {chosen.length.toLocaleString("en")} of {counted(left.length, "skill")} ticked
          </p>
          <Button look="quiet" onClick={() => setTicked(new Set(hasAll ? [] : left))}>
            {hasAll ? "Select none" : "Select all"}
          </Button>
        </div>
        <div className="max-h-[45dvh] overflow-y-auto rounded-xl border">
          <ul className="divide-y">
            {shown.map((one) => (
              <ChoiceRow key={one.key} entry={one} isTicked={ticked.has(one)} onToggle={toggle} />
            ))}
          </ul>
          {more}
        </div>
      </fieldset>
      <Actions chosen={chosen} mayApprove={left.some(needsNoPage)} turns={turns} />
    </Dialog>
  );
}
