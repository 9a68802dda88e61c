import { Route } from "lucide-react";
import { Panel } from "../../shell/Panel";
import { type Followed, leaveTrail } from "./open";
import { TrailView } from "./TrailView";

/** The trail of a number that stands in no preview, such as one in an answer. */
export function TrailPanel({ followed }: { followed: Followed }) {
  return (
    <Panel
      label="Trail"
      title="Where it came from"
      icon={<Route className="mr-1.5 text-accent" />}
      onClose={leaveTrail}
      onEscape={leaveTrail}
    >
      <TrailView followed={followed} />
    </Panel>
  );
}
