import { useReplayOutcome } from "./queries";

/** In a list, where "Done" alone would hide that a replay differed. */
export function ReplayNote({ run }: { run: string }) {
  if (useReplayOutcome(run).data?.same !== false) return null;
  return <span className="block text-xs/5 font-medium text-caution">Came out differently</span>;
}
