import { type ComponentProps, useId } from "react";
import { Field } from "../controls/Field";
import { TextInput } from "../controls/TextInput";

type Props = ComponentProps<typeof TextInput> & {
  label: string;
  hint?: string;
  suggestions?: string[];
};

/** A box for any text, which offers some. */
export function Suggesting({ label, hint, suggestions = [], ...input }: Props) {
  const list = useId();
  return (
    <Field label={label} hint={hint}>
      {(labelled) => (
        <>
          <TextInput {...labelled} {...input} list={suggestions.length ? list : undefined} />
          <datalist id={list}>
            {suggestions.map((one) => (
              <option key={one} value={one} />
            ))}
          </datalist>
        </>
      )}
    </Field>
  );
}
