import type { ReactNode } from "react";

const TONES = {
  good: "bg-accent/10 text-accent",
  caution: "bg-caution/12 text-caution",
  bad: "bg-danger/10 text-danger",
  quiet: "bg-ink/6 text-soft",
};

export type Tone = keyof typeof TONES;

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }) {
  return (
    <span
      className={`inline-flex shrink-0 items-center gap-1 rounded-full px-2 py-0.5 text-xs font-medium whitespace-nowrap ${TONES[tone]}`}
    >
      {children}
    </span>
  );
}
