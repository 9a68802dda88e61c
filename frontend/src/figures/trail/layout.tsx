/** The parts that each step of a trail is laid out with. */

import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

/** Over a source, it leaves most of the room to that. */
export function Sheet({ isOverSource, children }: { isOverSource?: boolean; children: ReactNode }) {
  return (
    <div
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll only what has the focus.
      tabIndex={0}
      className={`overflow-y-auto p-4 -outline-offset-2 ${isOverSource ? "max-h-[45%] shrink-0 border-b" : "flex-1"}`}
    >
      <div className="space-y-3 text-sm">{children}</div>
    </div>
  );
}

export function Heading({ value, label }: { value: string; label: string }) {
  return (
    <h3 className="flex flex-wrap items-baseline gap-x-3">
      <span className="text-2xl font-semibold tracking-tight">{value}</span>{" "}
      <span className="text-[0.9375rem] text-soft">{label}</span>
    </h3>
  );
}

export function Worked({ children }: { children: ReactNode }) {
  return <p className="rounded-xl bg-panel px-3.5 py-2.5 text-[0.9375rem]/6">{children}</p>;
}

type RowProps = {
  value: string;
  label: string;
  detail?: string;
  isUntraced?: boolean;
  onOpen: (opener: HTMLElement) => void;
};

/** A figure in a list, which opens its own step. */
export function FigureRow({ value, label, detail, isUntraced, onOpen }: RowProps) {
  return (
    <li>
      <button
        type="button"
        onClick={({ currentTarget }) => onOpen(currentTarget)}
        className="row rounded-none px-3.5 -outline-offset-2"
      >
        <span className="min-w-0 flex-1">
          <span className={`block ${isUntraced ? "text-caution" : ""}`}>{label}</span>{" "}
          <span className="block text-xs text-soft">{detail}</span>
        </span>{" "}
        <span className="max-w-[45%] font-semibold tabular-nums">{value}</span>
        <ChevronRight className="text-soft" />
      </button>
    </li>
  );
}

export function Rows({ label, children }: { label: string; children: ReactNode }) {
  return (
    <ul aria-label={label} className="card divide-y overflow-clip rounded-xl empty:hidden">
      {children}
    </ul>
  );
}
