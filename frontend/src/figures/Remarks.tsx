import { UserCheck } from "lucide-react";
import type { ReactNode } from "react";

type Props = { caveats?: string[]; decisions?: string[] };

/** At the foot of a card: what a person decided, and where a trace is weaker than it looks. */
export function Remarks({ caveats = [], decisions = [] }: Props) {
  return (
    <>
      <Remark
        label="Decided in review"
        icon={<UserCheck className="text-accent" />}
        lines={decisions}
      />
      <Remark label="Worth knowing" lines={caveats} />
    </>
  );
}

type RemarkProps = { label: string; icon?: ReactNode; lines: ReactNode[] };

export function Remark({ label, icon, lines }: RemarkProps) {
  if (lines.length === 0) return null;
  return (
    <div className="space-y-2 border-t p-4 text-sm">
      <p className="flex items-center gap-2 font-medium">
        {icon} {label}
      </p>
      <ul
        aria-label={label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long one scrolls, by keyboard too.
        tabIndex={0}
        className="max-h-56 space-y-1.5 overflow-y-auto text-soft"
      >
        {lines.map((line, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: they never change places.
          <li key={index}>{line}</li>
        ))}
      </ul>
    </div>
  );
}
