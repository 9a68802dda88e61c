import { Check, CircleAlert, CircleSlash } from "lucide-react";
import { memo } from "react";
import { Badge } from "../controls/Badge";
import { Disclosure } from "../controls/Disclosure";
import { Spinner } from "../controls/Spinner";
import { attemptOf, depthOf, inFamilies } from "./callIds";
import { wasRefused } from "./detail";
import type { Line, Step } from "./reply";
import { StepDetail } from "./StepDetail";

const LINES_AT_A_GLANCE = 5;

const MARKS = {
  working: <Spinner />,
  done: <Check className="text-accent" />,
  problem: <CircleAlert className="text-caution" role="img" aria-label="Problem:" />,
  failed: <CircleAlert className="text-danger" role="img" aria-label="Failed:" />,
  stopped: <CircleSlash role="img" aria-label="Stopped:" />,
};

export function Steps({ steps }: { steps: Step[] }) {
  return (
    <ol aria-label="Steps" className="rounded-2xl border px-4 py-2">
      {inFamilies(steps).map((step) => (
        <StepRow key={step.id} step={step} />
      ))}
    </ol>
  );
}

const StepRow = memo(function StepRow({ step }: { step: Step }) {
  const { state, lines } = step;
  const hadTrouble =
    state === "done" && (wasRefused(step) || lines.some((line) => line.state === "problem"));
  const attempt = attemptOf(step.id);
  const latest = state === "working" ? lines.slice(-LINES_AT_A_GLANCE) : [];
  return (
    <li style={{ paddingLeft: `${1.625 * Math.min(depthOf(step.id), 3)}rem` }}>
      <Disclosure
        summary={
          <>
            {MARKS[hadTrouble ? "problem" : state]}
            {step.title}
            {attempt && <Badge tone="quiet">{attempt}</Badge>}
          </>
        }
        whileShut={<Lines lines={latest} live />}
      >
        <Lines lines={lines} live={state === "working"} />
        <StepDetail step={step} />
      </Disclosure>
    </li>
  );
});

function Lines({ lines, live }: { lines: Line[]; live: boolean }) {
  if (!lines.length) return null;
  return (
    <ul className="mb-1 ml-6.5 max-h-64 overflow-y-auto text-[0.8125rem] text-soft">
      {lines.map(({ id, state, text }) => (
        <li key={id} className="flex gap-2 py-0.5 *:mt-0.5 *:size-3.5">
          {MARKS[state === "working" && !live ? "stopped" : state]}
          {text}
        </li>
      ))}
    </ul>
  );
}
