import { TriangleAlert } from "lucide-react";
import { Button } from "../controls/Button";
import { useStatus } from "./queries";

export function SandboxWarning() {
  const status = useStatus();
  const problem = status.data?.sandbox.problem;
  if (!problem) return null;
  return (
    <div role="alert" className="flex flex-wrap items-center gap-3 bg-caution/10 px-5 py-3 text-sm">
      <TriangleAlert className="text-caution" />
      <p className="flex-1 basis-64">{problem}</p>
      <Button busy={status.isFetching} onClick={() => status.refetch()}>
        Check again
      </Button>
    </div>
  );
}
