import { Check, X } from "lucide-react";
import { Badge } from "../../controls/Badge";
import { Caution } from "../../controls/Caution";
import type { Scored } from "./queries";

type Tried = Scored["trials"][number];

export function Score({ scored: { trials, warnings } }: { scored: Scored }) {
  const ours = trials.filter((one) => !one.belongs_to);
  const before = ours.filter((one) => one.passed_before).length;
  const after = ours.filter((one) => one.passes).length;
  const taken = trials.filter((one) => one.belongs_to && !one.passes).length;
  return (
    <div className="space-y-3 text-sm">
      <p role="status" className="font-medium">
        {ours.length
          ? `${after} of ${ours.length} right with this wording, and ${before} before.`
          : "It has no trigger tests to score it by."}
        {taken > 0 && ` It would take ${taken} from other skills.`}
      </p>
      <ul
        className="max-h-72 space-y-2 overflow-y-auto"
        tabIndex={trials.length > 4 ? 0 : undefined}
      >
        {[...trials].sort(newsFirst).map((one) => (
          <li key={one.request} className="flex gap-2">
            {one.passes ? (
              <Check aria-label="Right" className="mt-0.5 text-accent" />
            ) : (
              <X aria-label="Wrong" className="mt-0.5 text-danger" />
            )}
            <div className="min-w-0 flex-1">
              <p className="line-clamp-2 wrap-anywhere">“{one.request}”</p>
              <p className="text-xs/5 text-soft">
                {wish(one)} {!one.passes && one.why}
              </p>
            </div>
            <span>
              {one.passes !== one.passed_before && (
                <Badge tone={one.passes ? "good" : "bad"}>{one.passes ? "Mended" : "Broken"}</Badge>
              )}
            </span>
          </li>
        ))}
      </ul>
      {warnings.map((warning) => (
        <Caution key={warning}>{warning}</Caution>
      ))}
    </div>
  );
}

function wish({ belongs_to, should_start }: Tried): string {
  if (belongs_to) return `Belongs to “${belongs_to}”.`;
  return should_start ? "Should start it." : "Should not start it.";
}

function newsFirst(a: Tried, b: Tried): number {
  return Number(a.passes) - Number(b.passes) || Number(a.passed_before) - Number(b.passed_before);
}
