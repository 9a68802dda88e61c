import { CalendarOff } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Empty } from "../controls/Empty";
import { Failure } from "../controls/Failure";
import { DecisionList } from "./DecisionList";
import { parted } from "./excerpts";
import { Moves } from "./Moves";
import type { Case, CaseFile } from "./queries";
import { Rivals } from "./Rivals";
import { SourcePane } from "./SourcePane";
import type { Sitting } from "./useSitting";
import { Values } from "./Values";

const CHOOSE = "Accept the right value, pick it in the document, or type it.";

export function CaseView({ shown, sitting }: { shown: Case; sitting: Sitting }) {
  const [fileName, setFileName] = useState<string>();
  const [fieldName, setFieldName] = useState<string>();
  const file =
    shown.files.find(({ name }) => name === fileName) ??
    shown.files.find(({ settled }) => !settled) ??
    shown.files[0];
  const field = file?.fields.find(({ name }) => name === fieldName) ?? nextField(file);
  const decide: Sitting["decide"] = (...rulings) => {
    if (rulings[0]?.action !== "correct") setFieldName(undefined);
    return sitting.decide(...rulings);
  };
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  useEffect(() => {
    // A button that was pressed may have gone, and the keyboard must not be left nowhere.
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  });
  const [lead, more] = parted(shown.reason);
  const moving = { ...sitting, decide };
  const areRivals = shown.actions.includes("use");

  return (
    <div className="flex min-h-0 flex-1 flex-col overflow-clip lg:flex-row-reverse">
      <section
        aria-label="Decision"
        aria-busy={sitting.isBusy}
        className={`shrink-0 space-y-5 overflow-y-auto p-5 lg:w-[27rem] lg:border-l ${file?.readable ? "max-lg:max-h-[55%]" : "max-lg:max-h-[72%]"}`}
      >
        <div className="space-y-1.5">
          <h3 ref={heading} tabIndex={-1} className="font-medium outline-none">
            {lead}
          </h3>
          <p className="text-sm text-soft empty:hidden">{hasOffers(file) ? CHOOSE : more}</p>
        </div>
        <Failure of={sitting.error} />
        {areRivals && <Rivals shown={shown} sitting={moving} />}
        {file && (
          <Values
            key={file.name}
            file={file}
            active={field}
            isFolded={areRivals}
            onActive={setFieldName}
            sitting={moving}
          />
        )}
        <Moves shown={shown} file={file} sitting={moving} />
        <DecisionList decisions={shown.decisions} />
      </section>
      <section
        aria-label="Source"
        className="flex min-h-0 min-w-0 flex-1 flex-col bg-panel max-lg:border-t"
      >
        {file ? (
          <SourcePane
            shown={shown}
            file={file}
            field={field}
            onFile={setFileName}
            sitting={moving}
          />
        ) : (
          <div className="m-auto px-5">
            <Empty icon={CalendarOff} title="No file covers this" text={shown.name} />
          </div>
        )}
      </section>
    </div>
  );
}

const askedOf = (file?: CaseFile) => file?.fields.filter(({ in_question }) => in_question) ?? [];

/** Then a reason's advice on how to edit the file is beside the point. */
function hasOffers(file?: CaseFile): boolean {
  const asked = askedOf(file);
  return asked.length > 0 && asked.every(({ found, candidates }) => !found && candidates.length);
}

/** Values that are missing come first. */
function nextField(file?: CaseFile) {
  const asked = askedOf(file);
  return asked.find(({ found }) => !found) ?? asked[0] ?? file?.fields.find(({ found }) => found);
}
