import { memo, type ReactNode } from "react";
import { When } from "../../controls/When";
import { duration, inWords } from "../../wording";
import type { ListedRun } from "./queries";
import { STATES, StateMark } from "./states";
import { useLength } from "./useLength";

export const KINDS: Record<string, string> = {
  chat: "Chat",
  workflow: "Workflow",
  scheduled: "Scheduled",
  replay: "Replay",
  tool: "Tool call",
};

export const kindOf = ({ kind, is_scheduled }: ListedRun) =>
  KINDS[is_scheduled ? "scheduled" : kind] ?? inWords(kind);

type Props = { run: ListedRun; href: string; when?: ReactNode; note?: ReactNode };

/** What a run was, how it stands and how long it took, as one link. */
export const RunRow = memo(function RunRow({ run, href, when, note }: Props) {
  const { name, colour } = STATES[run.status];
  return (
    <a href={href} className="flex min-w-0 flex-1 gap-3 py-3 pr-4 text-sm -outline-offset-2">
      <span aria-hidden className="mt-0.5">
        <StateMark state={run.status} />
      </span>
      <span className="min-w-0 flex-1 space-y-0.5">
        <span dir="auto" className="line-clamp-2 font-medium sm:line-clamp-1">
          {run.title}
        </span>{" "}
        <span className="block truncate text-xs/5 text-soft">
          <span className={run.status === "done" ? "" : `font-medium ${colour}`}>{name}</span>
          {[kindOf(run), ...run.skills].map((fact) => ` · ${fact}`)}
        </span>
        {note}
      </span>{" "}
      <span className="shrink-0 space-y-0.5 text-right text-xs/5 text-soft tabular-nums">
        <span className="block text-ink">{when ?? <When at={run.started_at} />}</span>{" "}
        <span className="block">{duration(useLength(run))}</span>
      </span>
    </a>
  );
});
