import { GitCompareArrows } from "lucide-react";
import { useState } from "react";
import { Badge } from "../../controls/Badge";
import { Button } from "../../controls/Button";
import { Dialog } from "../../controls/Dialog";
import { Loaded } from "../../controls/Loaded";
import { links } from "../../shell/route";
import { isUnderWay, type ListedRun, useRuns } from "./queries";
import { RunRow } from "./RunRow";

const MOST_OFFERED = 6;

/** The earlier one goes first. */
export const comparing = (a: ListedRun, b: ListedRun) =>
  Date.parse(a.started_at) <= Date.parse(b.started_at)
    ? links.runDiff(a.id, b.id)
    : links.runDiff(b.id, a.id);

export function CompareButton({ run }: { run: ListedRun }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <GitCompareArrows /> Compare…
      </Button>
      {isOpen && (
        <Dialog title="Compare with another run" onClose={() => setOpen(false)}>
          <Others run={run} />
          <p className="text-sm text-soft">
            To compare any two, tick them in{" "}
            <a href={links.runs} className="link">
              the list of runs
            </a>
            .
          </p>
        </Dialog>
      )}
    </>
  );
}

/** The run before it, and then the latest, of the same skill if it used one. */
function Others({ run }: { run: ListedRun }) {
  const skill = run.skills[0];
  const isFit = (one: ListedRun) => one.id !== run.id && !isUnderWay(one);
  // A saved workflow's first run has only the chat that it came from.
  const isHere = (one: ListedRun) => isFit(one) && one.conversation === run.conversation;
  const here = useRuns({ before: run.id }).data?.find(isHere);
  const before = useRuns({ skill, before: run.id }).data?.find(isFit) ?? here;
  return (
    <Loaded query={useRuns({ skill })}>
      {(latest) => {
        const rest = latest.filter((one) => isFit(one) && one.id !== before?.id);
        const offered = (before ? [before, ...rest] : rest).slice(0, MOST_OFFERED);
        if (!offered.length) return <p className="text-sm">There is no other run like it yet.</p>;
        return (
          <ul className="divide-y overflow-hidden rounded-xl border">
            {offered.map((one) => (
              <li key={one.id} className="flex pl-4 hover:bg-ink/3">
                <RunRow
                  run={one}
                  href={comparing(one, run)}
                  note={one === before && <Badge tone="good">The run before</Badge>}
                />
              </li>
            ))}
          </ul>
        );
      }}
    </Loaded>
  );
}
