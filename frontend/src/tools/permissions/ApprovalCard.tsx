import { useMutation } from "@tanstack/react-query";
import { api, type Schemas } from "../../api/client";
import { Badge, type Tone } from "../../controls/Badge";
import { Bullets } from "../../controls/Bullets";
import { Button } from "../../controls/Button";
import { Caution } from "../../controls/Caution";
import { Failure } from "../../controls/Failure";
import { openOverlay } from "../../shell/overlay";
import { changing } from "../queries";

export type Approval = Schemas["Approval"];

const STATES: Record<Approval["state"], [Tone, string]> = {
  approved: ["good", "Approved"],
  waiting: ["caution", "Waiting for approval"],
  changed: ["caution", "Changed since it was approved"],
};

export function ApprovalCard({ approval }: { approval: Approval }) {
  const { skill, title, state } = approval;
  const [tone, words] = STATES[state];
  const withdraw = useMutation({
    mutationFn: () =>
      changing(api.DELETE("/api/approvals/{skill}", { params: { path: { skill } } })),
  });
  return (
    <li aria-label={title} className="card space-y-3 p-4 text-sm">
      <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
        <h2 className="font-medium">{title}</h2>
        <Badge tone={tone}>{words}</Badge>
      </div>
      <Bullets of={approval.asks} />
      {approval.missing_secrets.map((secret) => (
        <Caution key={secret}>
          <p>It cannot run until the secret {secret} is stored.</p>
          <Button onClick={() => openOverlay({ name: "secret", secret })}>Add this secret</Button>
        </Caution>
      ))}
      <Failure of={withdraw.error} />
      {state === "approved" ? (
        <Button busy={withdraw.isPending} onClick={() => withdraw.mutate()}>
          Withdraw approval
        </Button>
      ) : (
        <Button look="primary" onClick={() => openOverlay({ name: "approval", approval })}>
          Review
        </Button>
      )}
    </li>
  );
}
