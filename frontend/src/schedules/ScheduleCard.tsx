import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { about, api } from "../api/client";
import { Badge } from "../controls/Badge";
import { Button, buttonClass, IconButton } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { folderLink } from "../drive/place";
import { openOverlay } from "../shell/overlay";
import { scheduleLink } from "./link";
import { comingInWords } from "./Outlook";
import { PastRuns } from "./PastRuns";
import { changing, isAtWork, type Schedule } from "./queries";

export function ScheduleCard({ schedule }: { schedule: Schedule }) {
  const { id, name, words, folder = "", is_paused, next, runs } = schedule;
  const act = useMutation({
    mutationFn: (action: "run" | "pause" | "resume") =>
      changing<unknown>(api.POST(`/api/schedules/{id}/${action}`, about(id))),
  });
  const removal = {
    what: name ?? "",
    consequence: "It will not run again. What it has saved stays on the drive.",
    remove: () => changing(api.DELETE("/api/schedules/{id}", about(id))),
  };
  const isSaved = runs.some(({ saved }) => saved.length);
  return (
    <li aria-label={name} className="card space-y-3 p-4 text-sm">
      <div className="space-y-1">
        <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
          <h2 dir="auto" className="font-medium">
            {name}
          </h2>
          {is_paused && <Badge tone="quiet">Paused</Badge>}
        </div>
        <p>{words}</p>
        {next[0] && <p className="text-soft">Next: {comingInWords(next[0])}</p>}
        <p className="text-soft">
          Saves to{" "}
          {isSaved ? (
            <a href={folderLink(folder)} className="link">
              {folder}
            </a>
          ) : (
            folder
          )}
        </p>
      </div>
      <PastRuns runs={runs} />
      <Failure of={act.error} />
      <div className="flex flex-wrap items-center gap-0.5">
        <Button
          busy={isAtWork(schedule)}
          disabled={act.isPending}
          onClick={() => act.mutate("run")}
        >
          Run now
        </Button>
        <Button look="quiet" onClick={() => act.mutate(is_paused ? "resume" : "pause")}>
          {is_paused ? "Resume" : "Pause"}
        </Button>
        <a href={scheduleLink({ edit: id })} className={`${buttonClass("quiet")} mr-auto`}>
          Edit
        </a>
        <IconButton
          icon={Trash2}
          label={`Remove ${name}`}
          onClick={() => openOverlay({ name: "removal", removal })}
        />
      </div>
    </li>
  );
}
