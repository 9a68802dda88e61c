import { type ReactNode, useState } from "react";
import { api } from "../../api/client";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { ProgressBar } from "../../controls/ProgressBar";
import { Waiting } from "../../controls/Spinner";
import { counted } from "../../wording";
import { type Entry, named } from "../queries";
import type { Deed, Turns } from "./useInTurn";

const APPROVING: Deed = {
  doing: "Approving",
  did: "Approved",
  to: (entry) =>
    api.PUT("/api/library/skills/{key}/approval", {
      ...named(entry),
      body: { digest: entry.digest ?? "" },
    }),
};
const REMOVING: Deed = {
  doing: "Removing",
  did: "Removed",
  to: (entry) => api.DELETE("/api/library/skills/{key}", named(entry)),
};

const ON_APPROVING =
  "Once approved, each can steer the agent, work on a conversation’s files and have its packages installed. None gets a website, drive folder or secret. An update, or a skill of high concern, is left for you to open.";
const ON_REMOVING =
  "Every version of each goes, with what you allowed. Conversations and stored secrets stay.";

/** A high finding has to be read. An update would lose what its earlier version was allowed. */
export const needsNoPage = ({ state, gravest }: Entry) =>
  state === "quarantined" && gravest !== "high";

type Props = { chosen: Entry[]; mayApprove: boolean; turns: Turns };

export function Actions({ chosen, mayApprove, turns }: Props) {
  const { start, progress, failure } = turns;
  const [isAsking, setAsking] = useState(false);
  if (progress) {
    const { doing, count, total } = progress;
    return (
      <div className="space-y-2">
        <Waiting>{`${doing}: ${count.toLocaleString("en")} of ${counted(total, "skill")}`}</Waiting>
        <ProgressBar label={doing} share={count / total} />
      </div>
    );
  }
  if (isAsking || !mayApprove) {
    return (
      <Step failure={failure} text={ON_REMOVING}>
        {mayApprove && <Button onClick={() => setAsking(false)}>Keep them</Button>}
        <Button look="primary" disabled={!chosen.length} onClick={() => start(REMOVING, chosen)}>
          Remove {some(chosen)}
        </Button>
      </Step>
    );
  }
  const ready = chosen.filter(needsNoPage);
  return (
    <Step failure={failure} text={ON_APPROVING}>
      <Button disabled={!chosen.length} onClick={() => setAsking(true)}>
        Remove…
      </Button>
      <Button look="primary" disabled={!ready.length} onClick={() => start(APPROVING, ready)}>
        Approve {some(ready)}
      </Button>
    </Step>
  );
}

const some = (entries: Entry[]) => entries.length > 0 && counted(entries.length, "skill");

type StepProps = { failure: Error | null; text: string; children: ReactNode };

function Step({ failure, text, children }: StepProps) {
  return (
    <>
      <Failure of={failure} />
      <p aria-live="polite" className="text-sm/6 text-soft">
        {text}
      </p>
      <div className="flex flex-wrap justify-end gap-2">{children}</div>
    </>
  );
}
