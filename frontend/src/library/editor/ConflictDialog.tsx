import { useState } from "react";
import { Button } from "../../controls/Button";
import { Choices } from "../../controls/Choices";
import { Dialog } from "../../controls/Dialog";
import { When } from "../../controls/When";
import { counted } from "../../wording";
import { revealed } from "../files/hidden";
import { Revealed } from "../files/Revealed";
import { Section } from "../layout";
import type { Skill } from "../queries";
import { Comparison } from "../versions/Comparison";
import { who } from "../versions/VersionRow";
import type { Edits } from "./edits";
import type { Merge, Overlap, Side, Sides } from "./merging";

type Props = { base: Skill; merge: Merge; onSettle: (files: Edits) => void; onClose: () => void };

export function ConflictDialog({
  base,
  merge: { theirs, overlaps, settle },
  onSettle,
  onClose,
}: Props) {
  const [sides, setSides] = useState<Sides>({});
  const undecided = overlaps.filter(({ id }) => !Object.hasOwn(sides, id)).length;
  const saved = theirs.imported?.versions.find(({ number }) => number === theirs.imported?.number);
  return (
    <Dialog title="It changed while you were editing" isWide onClose={onClose}>
      {saved && (
        <p className="text-sm/6">
          Version {saved.number} was saved by {who(saved.imported_by)} (
          <When at={saved.imported_at} />
          ). Your changes are still here, and are not saved yet.{" "}
          {!overlaps.length && "They do not overlap theirs, so both can be kept."}
        </p>
      )}
      {saved && base.imported && base.source === theirs.source && (
        <Section title="What they changed">
          <Comparison skill={theirs.key} since={base.imported.number} version={saved.number} />
        </Section>
      )}
      {overlaps.length > 0 && (
        <Section title="Where you both changed it" text="Everywhere else, both are kept.">
          {overlaps.map((overlap) => (
            <Choice
              key={overlap.id}
              overlap={overlap}
              side={sides[overlap.id]}
              onSide={(side) => setSides({ ...sides, [overlap.id]: side })}
            />
          ))}
        </Section>
      )}
      <div className="flex flex-wrap items-center justify-end gap-2">
        {undecided > 0 && (
          <p className="flex-1 text-sm text-soft">{counted(undecided, "choice")} to make</p>
        )}
        <Button onClick={onClose}>Not now</Button>
        <Button look="primary" disabled={undecided > 0} onClick={() => onSettle(settle(sides))}>
          Combine and save
        </Button>
      </div>
    </Dialog>
  );
}

type ChoiceProps = { overlap: Overlap; side?: Side; onSide: (side: Side) => void };

function Choice({ overlap: { path, line, mine, theirs }, side, onSide }: ChoiceProps) {
  const place = `${revealed(path)}${line ? `, line ${line}` : ""}`;
  const names = { mine: "Keep mine", theirs: "Keep theirs", ...(line && { both: "Keep both" }) };
  return (
    <div className="space-y-2 rounded-2xl border p-3.5 text-sm">
      <h3 className="font-medium">{place}</h3>
      <div className="grid gap-2 sm:grid-cols-2">
        {Object.entries({ Mine: mine, Theirs: theirs }).map(([whose, text]) => (
          <figure key={whose} className="min-w-0 rounded-lg bg-panel px-3 py-2">
            <figcaption className="text-xs font-medium text-soft">{whose}</figcaption>
            <p className={`whitespace-pre-wrap ${line ? "font-mono text-xs/5.5" : ""}`}>
              <Revealed>{text || "(nothing)"}</Revealed>
            </p>
          </figure>
        ))}
      </div>
      <Choices
        label={place}
        names={names as Record<Side, string>}
        chosen={side as Side}
        onChoose={onSide}
      />
    </div>
  );
}
