import type { ComponentProps } from "react";

type Props = Omit<ComponentProps<"textarea">, "className" | "value" | "onChange"> & {
  lines: string[];
  onLines: (lines: string[]) => void;
};

/** A list, typed one to a line. Blank lines stay, or no new one could be begun. */
export function Lines({ lines, onLines, ...rest }: Props) {
  return (
    <textarea
      rows={Math.max(2, lines.length)}
      className="input"
      value={lines.join("\n")}
      onChange={({ target }) => onLines(target.value ? target.value.split("\n") : [])}
      {...rest}
    />
  );
}
