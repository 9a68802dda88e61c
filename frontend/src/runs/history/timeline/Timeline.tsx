import type { CSSProperties } from "react";
import { useFirstFew } from "../../../controls/useFirstFew";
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
  const { span, ticks } = axisFor(length);
  const { shown, more } = useFirstFew(calls, ROWS_AT_FIRST);
  const scale = { "--span": span, "--now": length, "--ticks": ticks.length - 1 } as CSSProperties;
  const used = usageOf(calls);
  return (
    <div style={scale} className="card @container overflow-clip">
      <div aria-hidden className={`${COLUMNS} sticky top-0 z-1 border-b bg-card py-2`}>
        <div className="col-span-full ml-6.5 flex justify-between text-xs text-soft tabular-nums @2xl:col-span-1 @2xl:col-start-2 @2xl:ml-0">
          {ticks.map((tick) => (
            <span
              key={tick}
              className="flex w-0 justify-center whitespace-nowrap first:justify-start last:justify-end"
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
            startsOpen={startsOpen}
          />
        ))}
      </ol>
      {more}
      {used.length > 0 && (
        <div className="border-t px-4 py-2.5">
          <Measures of={used} />
        </div>
      )}
    </div>
  );
}
