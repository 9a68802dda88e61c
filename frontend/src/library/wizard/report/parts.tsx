import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../../../controls/Button";

export type PartId =
  "pointing" | "readings" | "values" | "totals" | "groups" | "checks" | "template";

export function Part(props: { id: PartId; title: string; text?: string; children: ReactNode }) {
  return (
    <section
      id={`report-${props.id}`}
      tabIndex={-1}
      aria-label={props.title}
      className="space-y-3 outline-none"
    >
      <div className="space-y-0.5">
        <h3 className="font-semibold">{props.title}</h3>
        {props.text && <p className="text-sm/6 text-soft">{props.text}</p>}
      </div>
      {props.children}
    </section>
  );
}

/** The focus goes to anything in it that wants doing, which may be far along a wide table. */
export function showPart(id: PartId) {
  const part = document.getElementById(`report-${id}`);
  part?.scrollIntoView();
  (part?.querySelector<HTMLElement>("[data-wanted=true]") ?? part)?.focus();
}

type PickProps<T> = {
  label: string;
  options: [value: T, name: string][];
  chosen: T;
  onPick: (value: T) => void;
};

/** A menu that stands in a sentence. */
export function Pick<T extends string>({ label, options, chosen, onPick }: PickProps<T>) {
  return (
    <select
      aria-label={label}
      className="input field-sizing-content w-auto max-w-full"
      value={chosen}
      onChange={({ target }) => onPick(target.value as T)}
    >
      {options.every(([value]) => value !== chosen) && <option value={chosen}>Choose…</option>}
      {options.map(([value, name]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function optionsOf<T extends string>(names: Record<T, string>): [T, string][] {
  return Object.entries(names) as [T, string][];
}

type ClausesProps<T> = {
  /** What one is: "total". */
  noun: string;
  items: T[];
  onItems: (items: T[]) => void;
  /** Without it, no more can be added. */
  onAdd?: () => void;
  children: (item: T, change: (change: Partial<T>) => void) => ReactNode;
};

/** A list in which each entry reads as a sentence. */
export function Clauses<T>({ noun, items, onItems, onAdd, children }: ClausesProps<T>) {
  return (
    <>
      <ul className="card divide-y empty:hidden">
        {items.map((item, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: one is known only by its place.
          <li key={at} className="flex items-start gap-1 py-2.5 pr-1.5 pl-3.5">
            <fieldset
              aria-label={`${noun} ${at + 1}`}
              className="flex min-w-0 flex-1 flex-wrap items-center gap-2 text-sm"
            >
              {children(item, (change) => onItems(items.with(at, { ...item, ...change })))}
            </fieldset>
            <IconButton
              icon={X}
              label={`Remove ${noun} ${at + 1}`}
              onClick={() => onItems(items.toSpliced(at, 1))}
            />
          </li>
        ))}
      </ul>
      {onAdd && (
        <Button onClick={onAdd}>
          <Plus /> Add a {noun}
        </Button>
      )}
    </>
  );
}
