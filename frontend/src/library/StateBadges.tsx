import { Badge } from "../controls/Badge";
import type { Entry } from "./queries";

export const isWaiting = (entry: Entry) => entry.state === "quarantined" || entry.has_update;

export function StateBadges({ entry }: { entry: Entry }) {
  const { state, has_update, source, gravest } = entry;
  return (
    <>
      {state === "quarantined" && <Badge tone="caution">To review</Badge>}
      {has_update && <Badge tone="caution">Update to review</Badge>}
      {state === "shadowed" && <Badge tone="quiet">Not in use</Badge>}
      {state === "published" && source === "imported" && !has_update && (
        <Badge tone="good">Approved</Badge>
      )}
      {gravest === "high" && <Badge tone="bad">High concern</Badge>}
    </>
  );
}
