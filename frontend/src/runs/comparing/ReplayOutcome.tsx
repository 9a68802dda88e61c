import { Loaded } from "../../controls/Loaded";
import { links } from "../../shell/route";
import { useReplayOutcome } from "./queries";
import { Verdict } from "./Verdict";

/** For a replay that has ended. */
export function ReplayOutcome({ run }: { run: string }) {
  return (
    <Loaded query={useReplayOutcome(run)}>
      {({ same, summary, original, first_difference }) => (
        <Verdict isSame={same}>
          <p>{summary}</p>
          {first_difference && (
            <a href={links.runDiff(original, run)} className="link">
              See what differs
            </a>
          )}
        </Verdict>
      )}
    </Loaded>
  );
}
