import { useState } from "react";
import type { Schemas } from "../../api/client";
import { Bullets } from "../../controls/Bullets";
import { Button } from "../../controls/Button";
import { Dialog } from "../../controls/Dialog";
import { Failure } from "../../controls/Failure";
import { counted } from "../../wording";
import type { Proposal } from "./draft";

type Props = {
  title: string;
  grave: Schemas["Finding"][];
  ticked: Proposal[];
  onApprove: () => void;
  onClose: () => void;
};

const MOST_TOLD = 3;

/** What stands between a high finding and an approval. */
export function SecondStep({ title, grave, ticked, onApprove, onClose }: Props) {
  const [isSure, setSure] = useState(false);
  const told = [...new Set(grave.map(({ explanation }) => explanation))].slice(0, MOST_TOLD);
  const message = [`It has ${counted(grave.length, "finding")} of high concern.`, ...told];
  return (
    <Dialog title={`Approve ${title} anyway?`} onClose={onClose}>
      <Failure of={{ message: message.join("\n\n") }} />
      <div className="space-y-2 text-sm">
        <p>It will be able to:</p>
        <Bullets
          of={[
            "Steer the agent, and read and change the files, in conversations that use it",
            ...ticked.map(({ words }) => words),
          ]}
        />
      </div>
      <label className="flex cursor-pointer gap-3 text-sm font-medium">
        <input
          type="checkbox"
          checked={isSure}
          onChange={({ target }) => setSure(target.checked)}
          className="mt-0.5 size-4 shrink-0"
        />
        I have read the findings, and I accept the risk
      </label>
      <div className="flex justify-end gap-2 border-t pt-4">
        <Button onClick={onClose}>Not now</Button>
        <Button look="primary" disabled={!isSure} onClick={() => onApprove()}>
          Approve anyway
        </Button>
      </div>
    </Dialog>
  );
}
