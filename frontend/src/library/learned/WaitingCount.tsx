import { Badge } from "../../controls/Badge";
import { useLearning } from "./queries";

export function WaitingCount() {
  const count = useLearning().data?.waiting.length;
  return count ? <Badge tone="caution">{count} waiting</Badge> : null;
}
