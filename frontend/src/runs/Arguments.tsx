import { Field } from "../controls/Field";
import { inWords } from "../wording";
import { type Arguments, asText, hintFor } from "./editing";

const MOST_ROWS = 12;

/** In full, however long: a person cannot approve what they cannot see. */
export function ArgumentList({ given }: { given: Arguments }) {
  const entries = Object.entries(given).filter(([, value]) => value !== null);
  if (!entries.length) return null;
  return (
    <dl tabIndex={0} className="max-h-72 divide-y overflow-y-auto rounded-xl bg-panel px-4">
      {entries.map(([name, value]) => (
        <div key={name} className="gap-4 py-2 sm:flex">
          <dt className="w-24 shrink-0 text-soft">{inWords(name)}</dt>
          <dd className="min-w-0 whitespace-pre-wrap">{asText(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

type Props = {
  given: Arguments;
  texts: Record<string, string>;
  onTexts: (texts: Record<string, string>) => void;
};

export function ArgumentFields({ given, texts, onTexts }: Props) {
  return Object.entries(given).map(([name, value]) => {
    const text = texts[name] ?? (value === null ? "" : asText(value));
    return (
      <Field key={name} label={inWords(name)} hint={hintFor(value)}>
        {(labelled) => (
          <textarea
            {...labelled}
            value={text}
            rows={Math.min(text.split("\n").length, MOST_ROWS)}
            spellCheck={false}
            onChange={({ target }) => onTexts({ ...texts, [name]: target.value })}
            className="input"
          />
        )}
      </Field>
    );
  });
}
