import { Box, TriangleAlert } from "lucide-react";
import { openOverlay } from "../shell/overlay";
import { useFreshStatus } from "./queries";
import { backendName, readiness, type Sandbox } from "./sandbox";

export function SandboxButton() {
  const { data, isError } = useFreshStatus(5000);
  const sandbox = isError ? undefined : data?.sandbox;
  return (
    <button type="button" className="row" onClick={() => openOverlay({ name: "sandbox" })}>
      <Box className={sandbox?.problem ? "text-caution" : "text-soft"} />
      <span className="min-w-0 flex-1">
        <span className="block">Sandbox</span>
        <span className="block truncate text-xs text-soft">
          {sandbox ? summary(sandbox) : isError ? "Could not be checked" : "Checking…"}
        </span>
      </span>
      {!!sandbox?.caveats.length && (
        <TriangleAlert className="text-caution" role="img" aria-label="Some limits are weaker" />
      )}
    </button>
  );
}

function summary(sandbox: Sandbox): string {
  if (sandbox.problem) return "Needs attention";
  if (sandbox.progress) return "Getting ready…";
  return `${backendName(sandbox.backend)}, ${readiness(sandbox)}`;
}
