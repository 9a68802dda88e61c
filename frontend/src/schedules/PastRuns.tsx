import type { Schemas } from "../api/client";
import { Badge } from "../controls/Badge";
import { Disclosure } from "../controls/Disclosure";
import { When } from "../controls/When";
import { SavedFiles } from "../notices/SavedFiles";
import { STATES, StateMark } from "../runs/history/states";
import { links } from "../shell/route";
import { counted } from "../wording";

type Occasion = Schemas["Occasion"];

export function PastRuns({ runs: [last, ...earlier] }: { runs: Occasion[] }) {
  if (!last) return null;
  return (
    <div className="space-y-1 rounded-xl bg-panel px-3 py-2.5">
      <PastRun occasion={last} />
      {earlier.length > 0 && (
        <Disclosure summary="Earlier runs">
          <div className="space-y-3 py-1">
            {earlier.map((occasion) => (
              <PastRun key={occasion.id} occasion={occasion} />
            ))}
          </div>
        </Disclosure>
      )}
    </div>
  );
}

function PastRun({ occasion }: { occasion: Occasion }) {
  const { run, status, due_at, by_hand, is_late, passed_over, saved, error } = occasion;
  const { name } = STATES[status];
  return (
    <div className="flex gap-2.5">
      <span aria-hidden className="mt-0.5">
        <StateMark state={status} />
      </span>
      <div className="min-w-0 space-y-1">
        <p className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
          {run ? (
            <a href={links.run(run)} className="link">
              {name}
            </a>
          ) : (
            name
          )}
          <span className="text-soft">
            <When at={due_at} />
            {by_hand && ", by hand"}
          </span>
          {is_late && <Badge tone="caution">Late</Badge>}
        </p>
        {passed_over > 0 && (
          <p className="text-soft">It passed over {counted(passed_over, "earlier time")}.</p>
        )}
        {error && <p className="text-soft">{error}</p>}
        <SavedFiles paths={saved} />
      </div>
    </div>
  );
}
