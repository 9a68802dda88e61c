import { type FormEvent, useState } from "react";
import { Button } from "../controls/Button";
import { Disclosure } from "../controls/Disclosure";
import { Field } from "../controls/Field";
import { TextInput } from "../controls/TextInput";
import { inWords } from "../wording";
import type { CaseField, CaseFile } from "./queries";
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

export function Values({ isFolded, ...rest }: Props) {
  const { file } = rest;
  const isAnyAsked = file.fields.some(({ in_question }) => in_question);
  const leading = isFolded ? [] : file.fields.filter((f) => (isAnyAsked ? f.in_question : f.found));
  const others = file.fields.filter((field) => !leading.includes(field));
  const drawn = (field: CaseField) => (
    <Value key={`${field.name} ${field.found?.value}`} field={field} {...rest} />
  );
  return (
    <>
      {leading.map(drawn)}
      {others.length > 0 && (
        <Disclosure summary={isFolded ? `Correct a value in ${file.name}` : "Other values"}>
          <div className="space-y-4 pt-3">{others.map(drawn)}</div>
        </Disclosure>
      )}
    </>
  );
}

function Value({
  file,
  field,
  active,
  onActive,
  sitting,
}: Omit<Props, "isFolded"> & { field: CaseField }) {
  const { found, candidates } = field;
  const [text, setText] = useState(found?.text ?? "");
  const about = { file: file.name, field: field.name };
  const isChanged = text.trim() !== "" && text !== found?.text;

  function save(event: FormEvent) {
    event.preventDefault();
    if (isChanged) sitting.decide({ action: "correct", ...about, value: text });
  }

  return (
    <form
      onSubmit={save}
      className={`-ml-3 space-y-2 border-l-2 pl-2.5 ${field === active ? "border-accent" : "border-transparent"}`}
    >
      <Field label={inWords(field.name)} hint={found ? originOf(found) : undefined}>
        {(labelled) => (
          <div className="flex items-center gap-2">
            <TextInput
              {...labelled}
              value={text}
              placeholder={EXAMPLES[field.type]}
              onText={setText}
              onFocus={() => onActive(field.name)}
            />
            {isChanged && (
              <Button type="submit" look="primary" disabled={sitting.isBusy}>
                Save
              </Button>
            )}
          </div>
        )}
      </Field>
      {(found ? [] : candidates).map((one) => (
        <div key={`${one.value} ${one.locator}`} className="flex items-center gap-3">
          <Button onClick={() => sitting.decide({ action: "accept", ...about, value: one.value })}>
            Accept {one.text}
          </Button>
          <p className="line-clamp-2 text-xs/5 text-soft">{originOf(one)}</p>
        </div>
      ))}
    </form>
  );
}

function originOf({ locator, quote, ocr }: CaseField["candidates"][number]): string {
  if (!locator) return "Given by a person";
  const words = quote.length > 90 ? "" : `: “${quote}”`;
  return `${ocr ? "Recognised in a scan, at" : "From"} ${locator}${words}`;
}
