import type { CSSProperties } from "react";
import { useFirstFew } from "../../../controls/useFirstFew";
import { counted } from "../../../wording";
import { inFamilies } from "../../callIds";
import type { Call, ListedRun } from "../queries";
import { duration, useLength } from "../time";
import { axisFor } from "./axis";
import { CallRow, COLUMNS } from "./CallRow";
import { Measures } from "./Measures";
import { usageOf } from "./usage";

const ROWS_AT_FIRST = 250;

type Props = { run: ListedRun; calls: Call[]; startsOpen?: boolean };

/** Each bar is placed by `--span`, so no row is drawn again as time passes. */
export function Timeline({ run, calls, startsOpen }: Props) {
  const length = useLength(run);
  const { span, gap, ticks } = axisFor(length, !run.ended_at);
  const { shown, more } = useFirstFew(inFamilies(calls), ROWS_AT_FIRST);
  const scale = { "--span": span, "--now": length, "--gap": gap } as CSSProperties;
  return (
    <div style={scale} className="card @container overflow-clip">
      <div aria-hidden className={`${COLUMNS} sticky top-0 z-1 border-b bg-card py-2`}>
        <p className="text-xs text-soft @max-xl:hidden">{counted(calls.length, "step")}</p>
        <div className="relative col-span-full ml-6.5 h-4 text-xs text-soft tabular-nums @xl:col-span-1 @xl:ml-0">
          {ticks.map((tick) => (
            <span
              key={tick}
              style={{ left: `${(100 * tick) / span}%` }}
              className="absolute -translate-x-1/2 whitespace-nowrap"
            >
              {tick ? duration(tick) : 0}
            </span>
          ))}
        </div>
      </div>
      <ol aria-label="Steps in time" className="py-1">
        {shown.map((call) => (
          <CallRow
            key={call.id}
            call={call}
            run={run.id}
            origin={run.started_at}
            isOver={Boolean(run.ended_at)}
            isStep={run.kind === "workflow"}
            startsOpen={startsOpen}
          />
        ))}
      </ol>
      {more}
      <div className="border-t px-4 py-2.5">
        <Measures of={usageOf(calls)} />
      </div>
    </div>
  );
}
