import { type FormEvent, useState } from "react";
import { Button } from "../controls/Button";
import { Disclosure } from "../controls/Disclosure";
import { Field } from "../controls/Field";
import { TextInput } from "../controls/TextInput";
import { inWords } from "../wording";
import { wordsRound } from "./excerpts";
import type { CaseField, CaseFile, Ruling } from "./queries";
import type { Sitting } from "./useSitting";

type Props = {
  file: CaseFile;
  active?: CaseField;
  /** All are put away, since they are shown side by side above. */
  isFolded: boolean;
  onActive: (field: string) => void;
  sitting: Sitting;
};

const EXAMPLES = { number: "Type a number", date: "Such as 8 November 2026", text: "Type it" };

export function Values({ file, active, isFolded, onActive, sitting }: Props) {
  // What was typed stands only until the field's value changes, however that comes about.
  const [drafts, setDrafts] = useState<Record<string, { text: string; over?: string }>>({});
  const textOf = ({ name, found }: CaseField) => {
    const draft = drafts[name];
    return draft && draft.over === found?.value ? draft.text : (found?.text ?? "");
  };
  const ruling = (action: Ruling["action"], { name }: CaseField, value: string): Ruling => ({
    action,
    file: file.name,
    field: name,
    value,
  });
  const changed = file.fields.filter((f) => textOf(f).trim() && textOf(f) !== f.found?.text);

  function save(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    if (!changed.length) return;
    sitting.decide(...changed.map((field) => ruling("correct", field, textOf(field))));
    if (leading.some((field) => !textOf(field))) {
      event.currentTarget.querySelector<HTMLElement>("input:placeholder-shown")?.focus();
    }
  }

  function drawn(field: CaseField) {
    const { name, found, candidates } = field;
    const edge = field === active ? "border-accent" : "border-transparent";
    return (
      <div key={name} className={`-ml-3 space-y-2 border-l-2 pl-2.5 ${edge}`}>
        <Field label={inWords(name)} hint={found ? originOf(found) : undefined}>
          {(labelled) => (
            <TextInput
              {...labelled}
              value={textOf(field)}
              placeholder={EXAMPLES[field.type]}
              onText={(text) => setDrafts({ ...drafts, [name]: { text, over: found?.value } })}
              onFocus={() => onActive(name)}
            />
          )}
        </Field>
        {(found ? [] : candidates).map((one) => (
          <div key={`${one.value} ${one.locator}`} className="flex items-center gap-3">
            <div className="grid max-w-2/3 min-w-30 shrink-0">
              <Button onClick={() => sitting.decide(ruling("accept", field, one.value))}>
                Accept {one.text}
              </Button>
            </div>
            <p className="line-clamp-2 text-xs/5 text-soft">{originOf(one)}</p>
          </div>
        ))}
      </div>
    );
  }

  const isAnyAsked = file.fields.some(({ in_question }) => in_question);
  const leading = isFolded ? [] : file.fields.filter((f) => (isAnyAsked ? f.in_question : f.found));
  const others = file.fields.filter((field) => !leading.includes(field));
  return (
    <form onSubmit={save} className="space-y-4">
      {leading.map(drawn)}
      {others.length > 0 && (
        <Disclosure summary={isFolded ? `Correct a value in ${file.name}` : "Other values"}>
          <div className="space-y-4 pt-3">{others.map(drawn)}</div>
        </Disclosure>
      )}
      {changed.length > 0 && (
        <Button type="submit" look="primary" busy={sitting.isBusy}>
          Save
        </Button>
      )}
    </form>
  );
}

type CaseValue = CaseField["candidates"][number];

function originOf({ locator, quote, text, ocr }: CaseValue): string {
  if (!locator) return "Given by a person";
  return `${ocr ? "Recognised in a scan, at" : "From"} ${locator}: “${wordsRound(quote, text)}”`;
}
