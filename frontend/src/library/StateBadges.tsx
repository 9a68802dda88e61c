import { Badge } from "../controls/Badge";
import type { Entry } from "./queries";

/** Someone else wrote what is new in it, so it needs a person's approval. */
export const isWaiting = (entry: Entry) =>
  entry.state === "quarantined" || (entry.has_update && !entry.is_written);

export const hasDraft = (entry: Entry) =>
  entry.state === "draft" || (entry.has_update && !isWaiting(entry));

export function StateBadges({ entry }: { entry: Entry }) {
  const { state, has_update, is_written, source, gravest } = entry;
  return (
    <>
      {state === "quarantined" && <Badge tone="caution">To review</Badge>}
      {state === "draft" && <Badge tone="quiet">Draft</Badge>}
      {has_update && !is_written && <Badge tone="caution">Update to review</Badge>}
      {has_update && is_written && <Badge tone="quiet">Changes not published</Badge>}
      {state === "shadowed" && <Badge tone="quiet">Shadowed</Badge>}
      {state === "off" && <Badge tone="quiet">Switched off</Badge>}
      {state === "published" && !has_update && source === "imported" && (
        <Badge tone="good">Approved</Badge>
      )}
      {state === "published" && !has_update && source === "written" && (
        <Badge tone="good">Published</Badge>
      )}
      {gravest === "high" && <Badge tone="bad">High concern</Badge>}
    </>
  );
}
