import { Check, CircleAlert, TriangleAlert } from "lucide-react";
import { Sentence } from "../../controls/Sentence";
import { Spinner } from "../../controls/Spinner";
import { counted } from "../../wording";
import { revealed } from "../files/hidden";
import type { Fault, useFaults } from "./useFaults";

type Props = ReturnType<typeof useFaults> & { onOpen: (fault: Fault) => void };

export function Faults({ faults, isChecking, error, onOpen }: Props) {
  const advice = faults.filter(({ is_advice }) => is_advice).length;
  const grave = faults.length - advice;
  const tally = [grave && counted(grave, "problem"), advice && counted(advice, "warning")];
  const verdict = tally.filter(Boolean).join(", ") || (isChecking ? "Checking…" : "No problems");
  return (
    <section
      aria-label="Problems"
      aria-busy={isChecking}
      className="shrink-0 border-t px-1.5 py-1 text-sm"
    >
      <p
        role="status"
        className="flex items-center gap-2.5 px-2.5 py-1 text-xs font-medium text-soft"
      >
        {isChecking ? <Spinner /> : !faults.length && !error && <Check className="text-accent" />}
        {error?.message ?? verdict}
      </p>
      <ul className="max-h-[22dvh] overflow-y-auto">
        {[...new Map(faults.map((one) => [JSON.stringify(one), one]))].map(([key, fault]) => (
          <li key={key}>
            <button
              type="button"
              className="row items-start py-1 -outline-offset-2"
              onClick={() => onOpen(fault)}
            >
              {fault.is_advice ? (
                <TriangleAlert className="mt-0.5 text-caution" />
              ) : (
                <CircleAlert className="mt-0.5 text-danger" />
              )}
              <span>
                <span className="font-medium">
                  {revealed(fault.file)}, line {fault.line}
                  {fault.column && `, column ${fault.column}`}:
                </span>{" "}
                <Sentence>{fault.message}</Sentence>
              </span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
