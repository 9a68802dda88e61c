import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../../api/client";
import { Bullets } from "../../controls/Bullets";
import { Button } from "../../controls/Button";
import { Dialog } from "../../controls/Dialog";
import { Disclosure } from "../../controls/Disclosure";
import { Failure } from "../../controls/Failure";
import { closeOverlay } from "../../shell/overlay";
import { counted } from "../../wording";
import { changing, useApprovals } from "../queries";
import type { Approval } from "./ApprovalCard";

/** It holds on to the version that was opened, so that nobody approves one that they never saw. */
export function ApprovalDialog({ approval }: { approval: Approval }) {
  const [{ skill, title, digest, asks, files, folder }, show] = useState(approval);
  const latest = useApprovals().data?.find((one) => one.skill === skill);
  const approve = useMutation({
    mutationFn: () =>
      changing(
        api.PUT("/api/approvals/{skill}", { params: { path: { skill } }, body: { digest } }),
      ),
  });

  function lookAgain(newer: Approval) {
    show(newer);
    approve.reset();
  }

  return (
    <Dialog title={`Approve ${title}?`} onClose={closeOverlay}>
      <p className="text-sm">It will be able to:</p>
      <Bullets of={asks} />
      <p className="text-sm/6 text-soft">
        It also sees the files of any conversation that uses it, and could send them anywhere that
        it may connect to. Approve it only if you trust whoever wrote it.
      </p>
      <Disclosure summary={`Its ${counted(files.length, "file")}`}>
        <div className="max-h-48 overflow-y-auto rounded-lg bg-panel px-3 py-2.5 text-xs/5">
          <p className="text-soft">In {folder}</p>
          <ul>
            {files.map((file) => (
              <li key={file}>{file}</li>
            ))}
          </ul>
        </div>
      </Disclosure>
      <Failure of={approve.error}>
        {latest && latest.digest !== digest && (
          <Button onClick={() => lookAgain(latest)}>Show the new version</Button>
        )}
      </Failure>
      <div className="flex justify-end gap-2 border-t pt-4">
        <Button onClick={closeOverlay}>Not now</Button>
        <Button
          look="primary"
          busy={approve.isPending}
          onClick={() => approve.mutate(undefined, { onSuccess: closeOverlay })}
        >
          Approve
        </Button>
      </div>
    </Dialog>
  );
}
