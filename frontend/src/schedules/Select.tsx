import { Field } from "../controls/Field";

type Props = {
  label: string;
  /** Each value, with its name. */
  choices: [string, string][];
  value: string;
  onChange: (value: string) => void;
  required?: boolean;
};

/** A value that was set some other way, as on the command line, stays on offer. */
export function Select({ label, choices, value, onChange, required }: Props) {
  const isListed = choices.some(([choice]) => choice === value);
  return (
    <Field label={label}>
      {(labelled) => (
        <select
          {...labelled}
          className="input"
          required={required}
          value={value}
          onChange={(event) => onChange(event.target.value)}
        >
          {!isListed && <option>{value}</option>}
          {choices.map(([choice, name]) => (
            <option key={choice} value={choice}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
