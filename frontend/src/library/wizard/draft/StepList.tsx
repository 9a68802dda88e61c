import { Circle, CircleAlert, CircleCheck, CircleDashed, CircleDot } from "lucide-react";
import type { Schemas } from "../../../api/client";
import { ProgressBar } from "../../../controls/ProgressBar";
import { STEPS, type Step, type Stop } from "./outline";

type Props = { stops: Stop[]; step: Step; onGo: (step: Step) => void };

export function StepList({ stops, step, check, onGo }: Props & { check?: Schemas["WizardCheck"] }) {
  const here = stops.findIndex((one) => one.step === step);
  return (
    <nav aria-label="Steps" className="relative w-63 shrink-0 overflow-y-auto p-2 @max-3xl:hidden">
      <ol>
        {stops.map((stop, at) => {
          const isAmiss = check?.problems.some((one) => one.step === stop.step) ?? false;
          return (
            <li key={stop.step}>
              <button
                type="button"
                aria-current={at === here && "step"}
                onClick={() => onGo(stop.step)}
                className="row aria-[current=step]:bg-ink/8 aria-[current=step]:font-medium"
              >
                <Mark {...stop} isAmiss={isAmiss} isHere={at === here} isPassed={at < here} />
              </button>
            </li>
          );
        })}
      </ol>
    </nav>
  );
}

type MarkProps = Stop & { isAmiss: boolean; isHere: boolean; isPassed: boolean };

/** A step that has not been reached is not yet at fault. */
function Mark({ step, isOptional, isAnswered, isAmiss, isHere, isPassed }: MarkProps) {
  const isDone = !isAmiss && (isAnswered || (isPassed && !isOptional));
  const isLacking = isAmiss && (isPassed || isAnswered);
  const isSpare = isOptional && !isAnswered;
  const Ahead = isSpare ? CircleDashed : Circle;
  return (
    <>
      {isHere ? (
        <CircleDot className="text-accent" />
      ) : isLacking ? (
        <CircleAlert className="text-caution" />
      ) : isDone ? (
        <CircleCheck className="text-accent" />
      ) : (
        <Ahead className="text-soft/60" />
      )}
      <span className={`flex-1 ${isSpare && !isHere ? "text-soft" : ""}`}>{STEPS[step]}</span>{" "}
      {isSpare && <span className="text-xs font-normal text-soft">optional</span>}
      {isLacking && <span className="sr-only">unfinished</span>}
    </>
  );
}

/** Where there is no room for the list. */
export function StepPicker({ stops, step, onGo }: Props) {
  const here = stops.findIndex((one) => one.step === step);
  return (
    <div className="shrink-0 space-y-2 px-4 pb-3 @3xl:hidden">
      <select
        aria-label="Go to a step"
        className="input"
        value={step}
        onChange={({ target }) => onGo(target.value as Step)}
      >
        {stops.map((stop, at) => (
          <option key={stop.step} value={stop.step}>
            {at + 1} of {stops.length}: {STEPS[stop.step]}
            {stop.isOptional && " (optional)"}
          </option>
        ))}
      </select>
      <ProgressBar label="How far along" share={(here + 1) / stops.length} />
    </div>
  );
}
