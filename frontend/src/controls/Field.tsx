import { type ReactNode, useId } from "react";

/** What ties a control to its label and its hint. */
export type Labelled = { id: string; "aria-describedby": string };

type Props = { label: string; hint?: string; children: (labelled: Labelled) => ReactNode };

export function Field({ label, hint, children }: Props) {
  const id = useId();
  return (
    <div className="space-y-1.5">
      <label htmlFor={id} className="block text-sm font-medium">
        {label}
      </label>
      {children({ id, "aria-describedby": `${id}hint` })}
      <p id={`${id}hint`} hidden={!hint} className="text-xs/5 text-soft">
        {hint}
      </p>
    </div>
  );
}
