import { Loaded } from "../../controls/Loaded";
import { links } from "../../shell/route";
import { useReplayOutcome } from "./queries";
import { Verdict } from "./Verdict";

/** For a replay that has ended. */
export function ReplayOutcome({ run }: { run: string }) {
  return (
    <Loaded query={useReplayOutcome(run)}>
      {({ same, summary, original, steps_run_again, steps_from_record }) => (
        <Verdict isSame={same}>
          <p role="status" className={same ? undefined : "font-semibold"}>
            {summary}
          </p>
          {!same && steps_run_again + steps_from_record > 0 && (
            <a href={links.runDiff(original, run)} className="link">
              See what differs
            </a>
          )}
        </Verdict>
      )}
    </Loaded>
  );
}
