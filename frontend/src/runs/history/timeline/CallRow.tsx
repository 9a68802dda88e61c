import { type CSSProperties, memo, useState } from "react";
import { Badge } from "../../../controls/Badge";
import { attemptOf, depthOf } from "../../callIds";
import type { Call } from "../queries";
import { type State, StateMark } from "../states";
import { duration, useLength } from "../time";
import { CallDetail } from "./CallDetail";
import "./timeline.css";

export const COLUMNS =
  "grid grid-cols-[1fr_auto] items-center gap-x-4 px-4 @2xl:grid-cols-[5fr_6fr_4.5rem]";

type Props = { call: Call; run: string; origin: string; isOver: boolean; startsOpen?: boolean };

export const CallRow = memo(function CallRow({ call, run, origin, isOver, startsOpen }: Props) {
  const [isOpen, setOpen] = useState(startsOpen ?? false);
  const state = stateOf(call, isOver);
  const attempt = attemptOf(call.id);
  return (
    <li className={isOpen ? "bg-ink/2" : ""}>
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className={`${COLUMNS} w-full text-left text-sm -outline-offset-2 hover:bg-ink/4`}
      >
        <span
          className="flex min-w-0 items-center gap-2.5 pt-2 pb-1 @2xl:pb-2"
          style={{ paddingLeft: `${Math.min(depthOf(call.id), 3)}rem` }}
        >
          <StateMark state={state} />
          <span title={call.title} className={isOpen ? "" : "truncate"}>
            {call.title}
          </span>{" "}
          {attempt && <Badge tone="quiet">{attempt}</Badge>}
        </span>
        <span className="track order-last col-span-full mb-1.5 ml-6.5 h-3 @2xl:order-none @2xl:col-span-1 @2xl:m-0 @2xl:h-full">
          <Bar period={call} origin={origin} state={state} />
          {call.waits?.map((wait) => (
            <Bar key={wait.started_at} period={wait} origin={origin} state="wait" />
          ))}
        </span>{" "}
        <span className="text-right text-xs whitespace-nowrap text-soft tabular-nums">
          {(call.ended_at || !isOver) && <Length call={call} />}
        </span>
      </button>
      {isOpen && <CallDetail run={run} call={call} />}
    </li>
  );
});

function stateOf({ ended_at, error, halt, waits }: Call, isOver: boolean): State {
  if (halt) return "cancelled";
  if (ended_at) return error ? "failed" : "done";
  if (isOver) return "cancelled";
  return waits?.some((wait) => !wait.ended_at) ? "waiting" : "running";
}

type BarProps = { period: Pick<Call, "started_at" | "ended_at">; origin: string; state: string };

function Bar({ period: { started_at, ended_at }, origin, state }: BarProps) {
  const since = (time: string) => Date.parse(time) - Date.parse(origin);
  const place = { "--from": since(started_at), "--to": ended_at ? since(ended_at) : "var(--now)" };
  return <span className="bar" data-state={state} style={place as CSSProperties} />;
}

function Length({ call }: { call: Call }) {
  return duration(useLength(call));
}
