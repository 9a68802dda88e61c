import { CircleCheck, CircleDashed, CircleMinus, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { Bullets } from "../../controls/Bullets";
import { Disclosure } from "../../controls/Disclosure";
import { Sentence } from "../../controls/Sentence";
import { links } from "../../shell/route";
import type { Result } from "./queries";

const MARKS = {
  passed: { Icon: CircleCheck, tone: "text-accent", word: "Passed" },
  failed: { Icon: CircleX, tone: "text-danger", word: "Failed" },
  not_run: { Icon: CircleMinus, tone: "text-caution", word: "Not run" },
  unknown: { Icon: CircleDashed, tone: "text-soft", word: "" },
};

type Props = {
  name: string;
  result?: Result;
  checks?: string[];
  /** At the end of its first line. */
  aside?: ReactNode;
  /** What can be done about a failure. */
  children?: ReactNode;
};

export function TestRow({ name, result, checks = [], aside, children }: Props) {
  const { Icon, tone, word } = MARKS[result?.outcome ?? "unknown"];
  return (
    <li className="flex gap-3 px-4 py-3 text-sm">
      <Icon className={`mt-0.5 ${tone}`} />
      <div className="min-w-0 flex-1 space-y-1 wrap-anywhere">
        <p className="flex gap-3">
          <span className="flex-1 font-medium">{name}</span>{" "}
          <span className={`shrink-0 ${tone}`}>{word}</span>
        </p>
        {[...new Set(result?.reasons)].map((reason) => (
          <p key={reason}>
            <Sentence>{reason}</Sentence>
          </p>
        ))}
        {checks.length > 0 && (
          <Disclosure summary="What it checks">
            <Bullets of={checks} />
          </Disclosure>
        )}
        {result?.detail && (
          <Disclosure summary="Details for a programmer">
            <pre className="rounded-lg bg-panel p-3 text-xs/5 whitespace-pre-wrap">
              {result.detail}
            </pre>
          </Disclosure>
        )}
        {result?.conversation && (
          <div className="flex flex-wrap items-center gap-x-4 gap-y-2 pt-1">
            <a
              href={links.conversation(result.conversation)}
              target="_blank"
              rel="noreferrer"
              className="text-accent underline underline-offset-2"
            >
              See what it did
            </a>
            {children}
          </div>
        )}
      </div>
      {aside && <div className="-my-2 -mr-2">{aside}</div>}
    </li>
  );
}

export function TestList({ label, children }: { label: string; children: ReactNode }) {
  return (
    <ul aria-label={label} className="card divide-y">
      {children}
    </ul>
  );
}

/** "3 passed, 1 failed". */
export function tally(results: Result[]): string {
  return (["passed", "failed", "not_run"] as const)
    .map((outcome) => [outcome, results.filter((one) => one.outcome === outcome).length] as const)
    .filter(([, count]) => count)
    .map(([outcome, count]) => `${count} ${MARKS[outcome].word.toLowerCase()}`)
    .join(", ");
}
