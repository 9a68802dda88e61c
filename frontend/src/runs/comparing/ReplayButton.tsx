import { useMutation } from "@tanstack/react-query";
import { History } from "lucide-react";
import { about, api, body } from "../../api/client";
import { Button } from "../../controls/Button";
import { warnOfFailure } from "../../shell/Notices";
import { links } from "../../shell/route";

export function ReplayButton({ run }: { run: string }) {
  const starting = useMutation({
    mutationFn: () => body(api.POST("/api/runs/{id}/replay", about(run))),
    onError: warnOfFailure,
  });
  const start = () =>
    starting.mutate(undefined, { onSuccess: (started) => location.assign(links.run(started.run)) });
  return (
    <Button
      busy={starting.isPending}
      onClick={start}
      title="Do its steps again on the files that it had then. Nothing is sent, saved or asked."
    >
      {!starting.isPending && <History />} Replay
    </Button>
  );
}
