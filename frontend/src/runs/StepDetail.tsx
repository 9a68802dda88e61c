import { useMemo } from "react";
import { Caution } from "../controls/Caution";
import { Disclosure } from "../controls/Disclosure";
import { refusalInWords } from "../tools/permissions/denials";
import { anyDetailOf, type Detail } from "./detail";
import type { Step } from "./reply";

const MOST_CHARACTERS = 50_000;

export function StepDetail({ step }: { step: Step }) {
  return <DetailView detail={useMemo(() => anyDetailOf(step), [step])} />;
}

export function DetailView({ detail }: { detail: Detail }) {
  const { error, denied, sections, traffic, raw } = detail;
  return (
    <div className="mb-1 ml-6.5 space-y-2 text-sm">
      {error && <p className="line-clamp-12 whitespace-pre-line text-danger">{error}</p>}
      {denied.map((denial) => (
        <Caution key={denial.message}>
          <p className="font-medium">It {refusalInWords(denial)}.</p>
          <p className="text-soft">{denial.message}</p>
        </Caution>
      ))}
      {sections.map(({ label, text }) => (
        <figure key={label}>
          <figcaption className="py-1 text-xs font-medium text-soft">{label}</figcaption>
          <Verbatim text={text} />
        </figure>
      ))}
      {traffic && <p className="text-xs text-soft">{traffic}</p>}
      <Disclosure summary={<span className="text-xs">Technical details</span>}>
        <Verbatim text={raw} />
      </Disclosure>
    </div>
  );
}

function Verbatim({ text }: { text: string }) {
  return (
    <pre className="max-h-72 overflow-auto rounded-lg bg-panel px-3 py-2.5 text-xs/5 whitespace-pre-wrap">
      {text.slice(0, MOST_CHARACTERS)}
      {text.length > MOST_CHARACTERS && "\n… The rest is too long to show."}
    </pre>
  );
}
