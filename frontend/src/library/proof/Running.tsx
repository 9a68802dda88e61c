import { useEffect } from "react";
import type { Schemas } from "../../api/client";
import { Button } from "../../controls/Button";
import { ProgressBar } from "../../controls/ProgressBar";
import { Spinner } from "../../controls/Spinner";
import { refreshLibrary } from "../queries";
import { stopTests } from "./queries";

type Props = { skill: string; progress?: Schemas["TestProgress"] | null };

export function Running({ skill, progress }: Props) {
  // They may have been started on an earlier visit, whose request is no longer waited for.
  useEffect(() => () => void refreshLibrary(), []);
  const { done = 0, total = 0, doing = "" } = progress ?? {};
  return (
    <div className="space-y-2">
      <div className="flex items-center gap-2.5 text-sm">
        <Spinner />
        <p role="status" className="min-w-0 flex-1 truncate">
          {total ? `Test ${Math.min(done + 1, total)} of ${total}` : "Checking it…"}{" "}
          <span className="text-soft">{doing}</span>
        </p>
        <Button look="quiet" onClick={() => stopTests(skill)}>
          Stop
        </Button>
      </div>
      <ProgressBar label="Tests that have run" share={total ? done / total : 0} />
    </div>
  );
}
