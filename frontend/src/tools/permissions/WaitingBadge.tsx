import { Badge } from "../../controls/Badge";
import { useApprovals } from "../queries";

export function useWaitingCount(): number {
  return useApprovals().data?.filter(({ state }) => state !== "approved").length ?? 0;
}

export function WaitingBadge({ brief = false }: { brief?: boolean }) {
  const count = useWaitingCount();
  if (!count) return null;
  return (
    <Badge tone="caution">
      {count} <span className={brief ? "sr-only" : ""}>to approve</span>
    </Badge>
  );
}
