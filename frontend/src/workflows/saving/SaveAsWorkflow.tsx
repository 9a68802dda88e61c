import { useMutation, useQuery } from "@tanstack/react-query";
import { Workflow } from "lucide-react";
import { useState } from "react";
import { about, api, body, type Schemas } from "../../api/client";
import { Button } from "../../controls/Button";
import { Dialog } from "../../controls/Dialog";
import { Failure } from "../../controls/Failure";
import { Waiting } from "../../controls/Spinner";
import { refreshLibrary } from "../../library/queries";
import { Proposal } from "./Proposal";
import { Saved } from "./Saved";

/** For a run that is done. Only a chat's has the button. */
export function SaveAsWorkflow({ run, look }: { run: string; look?: "quiet" }) {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  const { data } = useQuery({
    queryKey: ["run", run],
    queryFn: () => body(api.GET("/api/runs/{id}", about(run))),
  });
  if (data?.kind !== "chat" || data.request.is_test) return null;
  return (
    <>
      <Button look={look} onClick={() => setOpen(true)}>
        <Workflow /> Save as workflow
      </Button>
      {isOpen && (
        <Dialog title="Save as workflow" onClose={close}>
          <Saving run={run} onLeave={close} />
        </Dialog>
      )}
    </>
  );
}

function Saving({ run, onLeave }: { run: string; onLeave: () => void }) {
  const proposal = useQuery({
    queryKey: ["workflow-proposal", run],
    queryFn: () => body(api.GET("/api/runs/{id}/workflow", about(run))),
    gcTime: 0,
    staleTime: Infinity,
    retry: false,
  });
  const save = useMutation({
    mutationFn: (wish: Schemas["WorkflowWish"]) =>
      body(api.POST("/api/runs/{id}/workflow", { ...about(run), body: wish })),
    onSettled: () => void refreshLibrary(),
  });
  if (save.data) return <Saved run={run} saved={save.data} onLeave={onLeave} />;
  if (proposal.isPending) return <Waiting>Working out which steps the report needs…</Waiting>;
  if (!proposal.data) return <Failure of={proposal.error} />;
  return (
    <Proposal of={proposal.data} isSaving={save.isPending} onSave={save.mutate}>
      <Failure of={save.error} />
    </Proposal>
  );
}
