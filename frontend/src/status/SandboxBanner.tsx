import { TriangleAlert } from "lucide-react";
import { Spinner } from "../controls/Spinner";
import { CheckAgain } from "./CheckAgain";
import { useStatus } from "./queries";

export function SandboxBanner() {
  const { problem, progress } = useStatus().data?.sandbox ?? {};
  if (problem) {
    return (
      <div
        role="alert"
        className="flex flex-wrap items-center gap-3 bg-caution/10 px-5 py-3 text-sm"
      >
        <TriangleAlert className="text-caution" />
        <p className="flex-1 basis-64">{problem}</p>
        <CheckAgain />
      </div>
    );
  }
  if (!progress) return null;
  return (
    <div className="flex items-center gap-3 bg-accent/8 px-5 py-3 text-sm *:first:text-accent">
      <Spinner />
      <div className="min-w-0">
        <p role="status">Getting the sandbox ready. Work that needs it starts once this is done.</p>
        <p className="truncate text-xs/5 text-soft">{progress}</p>
      </div>
    </div>
  );
}
