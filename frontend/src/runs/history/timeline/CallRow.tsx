import { type CSSProperties, memo, useState } from "react";
import { duration } from "../../../wording";
import { attemptOf, depthOf, stepInWords } from "../../callIds";
import type { Call } from "../queries";
import { type State, StateMark } from "../states";
import { useLength } from "../useLength";
import { CallDetail } from "./CallDetail";
import { type Cut, drawnAt } from "./cuts";
import "./timeline.css";

export const COLUMNS =
  "grid grid-cols-[1fr_auto] items-center gap-x-4 px-4 @xl:grid-cols-[1fr_1fr_4rem]";

type Props = {
  call: Call;
  run: string;
  origin: string;
  cuts: Cut[];
  /** Where its bar ends, if it has no end of its own. */
  now?: number;
  isOver: boolean;
  /** A workflow made it, so its id has a step's name. */
  isStep: boolean;
  startsOpen?: boolean;
};

export const CallRow = memo(function CallRow({ call, run, origin, cuts, ...props }: Props) {
  const { now = 0, isOver, isStep, startsOpen } = props;
  const placeOf = (time: string | null) =>
    time ? drawnAt(cuts, Date.parse(time) - Date.parse(origin)) : now;
  const [isOpen, setOpen] = useState(startsOpen ?? false);
  const state = stateOf(call, isOver);
  const which = [(isStep || depthOf(call.id) > 0) && stepInWords(call.id), attemptOf(call.id)];
  return (
    <li className={isOpen ? "bg-ink/2" : ""}>
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className={`${COLUMNS} w-full text-left text-sm -outline-offset-2 hover:bg-ink/4`}
      >
        <span
          className="flex min-w-0 items-center gap-2.5 py-1.5"
          style={{ paddingLeft: `${Math.min(depthOf(call.id), 3)}rem` }}
        >
          <StateMark state={state} />
          <span className="min-w-0">
            <span title={call.title} className={isOpen ? "block" : "line-clamp-2"}>
              {call.title}
            </span>{" "}
            <span className="block truncate text-xs text-soft">
              {which.filter(Boolean).join(" · ")}
            </span>
          </span>
        </span>
        <span className="track order-last col-span-full mb-1.5 ml-6.5 h-3 @xl:order-none @xl:col-span-1 @xl:m-0 @xl:h-full">
          <Bar period={call} placeOf={placeOf} state={state} />
          {call.waits?.map((wait) => (
            <Bar key={wait.started_at} period={wait} placeOf={placeOf} state="wait" />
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

type BarProps = {
  period: Pick<Call, "started_at" | "ended_at">;
  placeOf: (time: string | null) => number;
  state: string;
};

function Bar({ period: { started_at, ended_at }, placeOf, state }: BarProps) {
  const place = { "--from": placeOf(started_at), "--to": placeOf(ended_at) };
  return <span className="bar" data-state={state} style={place as CSSProperties} />;
}

function Length({ call }: { call: Call }) {
  return duration(useLength(call));
}
