import { ShieldCheck } from "lucide-react";
import { Empty } from "../../controls/Empty";
import { Loaded } from "../../controls/Loaded";
import { Introduction } from "../Introduction";
import { useApprovals } from "../queries";
import { type Approval, ApprovalCard } from "./ApprovalCard";
import { Refusals } from "./Refusals";

const ABOUT =
  "A skill’s code cannot reach the internet, the drive or your secrets unless it asks and you approve.";

export function Permissions() {
  return (
    <>
      <Loaded query={useApprovals()}>
        {(approvals) =>
          approvals.length ? (
            <Listing approvals={approvals} />
          ) : (
            <Empty
              icon={ShieldCheck}
              title="No skill asks for anything"
              text={`${ABOUT} When you add one that does, it appears here.`}
            />
          )
        }
      </Loaded>
      <Refusals />
    </>
  );
}

function Listing({ approvals }: { approvals: Approval[] }) {
  const rank = ({ state }: Approval) => Number(state === "approved");
  return (
    <>
      <Introduction text={`${ABOUT} If the skill changes, you are asked again.`} />
      <ul className="space-y-3">
        {approvals
          .toSorted((one, other) => rank(one) - rank(other))
          .map((approval) => (
            <ApprovalCard key={approval.skill} approval={approval} />
          ))}
      </ul>
    </>
  );
}
