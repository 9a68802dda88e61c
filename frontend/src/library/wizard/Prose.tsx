import type { ComponentProps } from "react";

type Props = Omit<ComponentProps<"textarea">, "className" | "onChange"> & {
  onText: (text: string) => void;
};

/** For a person's own sentences. It is `rows` high, and grows with them. */
export function Prose({ onText, rows = 1, ...rest }: Props) {
  return (
    <textarea
      rows={rows}
      style={{ minHeight: `${1.25 * (rows + 1)}rem` }}
      className="input block max-h-96 resize-none py-2.25 field-sizing-content"
      onChange={(event) => onText(event.target.value)}
      {...rest}
    />
  );
}
