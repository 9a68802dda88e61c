import { ArrowLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { buttonClass } from "../controls/Button";
import { links } from "../shell/route";

/** What scrolls, under the header. */
export function Column({ isWide, children }: { isWide?: boolean; children: ReactNode }) {
  return (
    <div className="relative flex-1 overflow-y-auto px-4 sm:[scrollbar-gutter:stable]">
      <div className={`mx-auto space-y-7 pt-1 pb-8 ${isWide ? "max-w-5xl" : "max-w-3xl"}`}>
        {children}
      </div>
    </div>
  );
}

/** It stays in view under the column: what is about to happen, and its buttons. */
export function Foot({ children }: { children: ReactNode }) {
  return (
    <div className="shrink-0 overflow-hidden border-t bg-card px-4 py-3 sm:[scrollbar-gutter:stable]">
      <div className="mx-auto flex max-w-3xl flex-wrap items-center justify-end gap-2">
        {children}
      </div>
    </div>
  );
}

export function BackToLibrary() {
  return (
    <a href={links.library} className={buttonClass("quiet")}>
      <ArrowLeft /> All skills
    </a>
  );
}

type SectionProps = { id?: string; title: string; text?: string; children: ReactNode };

export function Section({ id, title, text, children }: SectionProps) {
  return (
    <section id={id} aria-label={title} className="space-y-3">
      <div className="space-y-0.5">
        <h2 className="font-semibold">{title}</h2>
        {text && <p className="text-sm/6 text-soft">{text}</p>}
      </div>
      {children}
    </section>
  );
}

type FoldProps = { title: ReactNode; note?: ReactNode; startsOpen?: boolean; children: ReactNode };

/** A row of a card, which opens. Its content can be large, so it is drawn only then. */
export function Fold({ title, note, startsOpen = false, children }: FoldProps) {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <div className="text-sm">
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className="flex w-full items-center gap-3 rounded-2xl px-4 py-3 text-left -outline-offset-2"
      >
        <span className="flex-auto font-medium">{title}</span>{" "}
        <span className="max-w-2/3 truncate text-soft">{note}</span>
        <ChevronRight className={`text-soft ${isOpen ? "rotate-90" : ""}`} />
      </button>
      {isOpen && <div className="space-y-3 px-4 pb-4">{children}</div>}
    </div>
  );
}
