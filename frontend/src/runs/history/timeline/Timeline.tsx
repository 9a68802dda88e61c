import { type CSSProperties, useMemo, useState } from "react";
import { Switch } from "../../../controls/Switch";
import { useFirstFew } from "../../../controls/useFirstFew";
import { counted, duration } from "../../../wording";
import { inFamilies } from "../../callIds";
import type { Call, ListedRun } from "../queries";
import { useLength } from "../useLength";
import { axisFor } from "./axis";
import { CallRow, COLUMNS } from "./CallRow";
import { cutsIn, drawnAt, timeAt } from "./cuts";
import { Measures } from "./Measures";
import { usageOf } from "./usage";

const ROWS_AT_A_GLANCE = 20;
const ROWS_AT_FIRST = 250;

type Props = {
  run: ListedRun;
  calls: Call[];
  isWorkflow: boolean;
  /** Those to list, if not all. A lone one starts open. */
  only?: Call[];
};

/** Each bar is placed by `--span`, so a row that has ended is not drawn again as time passes. */
export function Timeline({ run, calls, isWorkflow, only }: Props) {
  const [isNarrowed, setNarrowed] = useState(false);
  const wanted = only ?? calls;
  const failed = wanted.filter(({ error, halt }) => error && !halt);
  const listed = isNarrowed ? failed : wanted;
  const cuts = useMemo(() => cutsIn(calls, run.started_at), [calls, run.started_at]);
  const length = drawnAt(cuts, useLength(run));
  const { span, gap, ticks } = axisFor(length, !run.ended_at);
  const { shown, more } = useFirstFew(inFamilies(listed), ROWS_AT_FIRST);
  const scale = { "--span": span, "--gap": gap } as CSSProperties;
  return (
    <div style={scale} className="card @container overflow-clip">
      {wanted.length > ROWS_AT_A_GLANCE && failed.length > 0 && (
        <div className="border-b px-4 py-1">
          <Switch isOn={isNarrowed} onSwitch={setNarrowed}>
            Only steps that failed ({failed.length.toLocaleString("en")})
          </Switch>
        </div>
      )}
      <div aria-hidden className={`${COLUMNS} sticky top-0 z-1 border-b bg-card py-2`}>
        <p className="text-xs text-soft @max-xl:hidden">{counted(listed.length, "step")}</p>
        <div className="relative col-span-full ml-6.5 h-4 text-xs text-soft tabular-nums @xl:col-span-1 @xl:ml-0">
          {ticks
            .filter((tick) => timeAt(cuts, tick) < Infinity)
            .map((tick) => (
              <span
                key={tick}
                style={{ left: `${(100 * tick) / span}%` }}
                className="absolute -translate-x-1/2 whitespace-nowrap"
              >
                {tick ? duration(timeAt(cuts, tick)) : 0}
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
            cuts={cuts}
            now={call.ended_at ? undefined : length}
            isOver={Boolean(run.ended_at)}
            isStep={isWorkflow}
            startsOpen={only?.length === 1}
          />
        ))}
      </ol>
      {more}
      <div className="flex flex-wrap justify-between gap-x-5 gap-y-1 border-t px-4 py-2.5">
        <Measures of={usageOf(listed)} />
        {cuts.length > 0 && listed.some(({ waits }) => waits?.length) && (
          <p className="text-xs text-soft">Waits for you are drawn shorter.</p>
        )}
      </div>
    </div>
  );
}
