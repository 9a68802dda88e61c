import { useState } from "react";
import { api } from "../../api/client";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { ProgressBar } from "../../controls/ProgressBar";
import { Waiting } from "../../controls/Spinner";
import { counted } from "../../wording";
import { type Entry, named } from "../queries";
import { isWaiting } from "../StateBadges";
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

/** A high finding has to be read. An update would lose what its earlier version was allowed. */
const needsNoPage = ({ state, gravest }: Entry) => state === "quarantined" && gravest !== "high";

export function Actions({ chosen, turns }: { chosen: Entry[]; turns: Turns }) {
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
  const ready = chosen.filter(needsNoPage);
  const held = chosen.filter(isWaiting).length - ready.length;
  const isRemoving = isAsking && chosen.length > 0;

  function remove() {
    setAsking(false);
    void start(REMOVING, chosen);
  }

  return (
    <>
      <Failure of={failure} />
      <p aria-live="polite" className="text-sm/6 text-soft empty:hidden">
        {isRemoving
          ? "Every version of each goes, with what you allowed. Conversations and stored secrets stay."
          : aboutApproving(ready.length, held)}
      </p>
      <div className="flex flex-wrap justify-end gap-2">
        <Button disabled={!chosen.length} onClick={() => setAsking(!isRemoving)}>
          {isRemoving ? "Keep them" : "Remove…"}
        </Button>
        <Button
          look="primary"
          disabled={!isRemoving && !ready.length}
          onClick={isRemoving ? remove : () => start(APPROVING, ready)}
        >
          {isRemoving
            ? `Remove ${counted(chosen.length, "skill")}`
            : `Approve ${ready.length ? counted(ready.length, "skill") : ""}`}
        </Button>
      </div>
    </>
  );
}

function aboutApproving(ready: number, held: number): string {
  const sentences = [
    ready &&
      "Once approved, each can steer the agent, work on a conversation’s files and have its packages installed. None gets a website, drive folder or secret until you allow that on its page.",
    held &&
      `Left for you to open: ${counted(held, "skill")} of high concern, or with an update to compare.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
