import type { ReactNode } from "react";

/** Links to the parts of one view. */
export function Tabs({ label, children }: { label: string; children: ReactNode }) {
  return (
    <nav aria-label={label} className="flex shrink-0 gap-3 overflow-x-auto border-b sm:gap-6">
      {children}
    </nav>
  );
}

type Props = { href: string; isCurrent: boolean; children: ReactNode };

export function Tab({ href, isCurrent, children }: Props) {
  return (
    <a
      href={href}
      aria-current={isCurrent && "page"}
      className="relative flex items-center gap-1.5 border-b-2 border-transparent py-2.5 text-[0.8125rem] font-medium whitespace-nowrap text-soft -outline-offset-2 hover:text-ink aria-[current=page]:border-accent aria-[current=page]:text-ink sm:text-sm"
    >
      {children}
    </a>
  );
}
