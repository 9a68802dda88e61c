import { useQuery } from "@tanstack/react-query";
import { CalendarClock } from "lucide-react";
import { about, api, body } from "../api/client";
import { buttonClass, IconLink } from "../controls/Button";
import type { Skill } from "../library/queries";
import { scheduleLink } from "./link";

export function ScheduleSkill({ skill: { name, state, has_workflow } }: { skill: Skill }) {
  if (state !== "published" || !has_workflow) return null;
  return (
    <a href={scheduleLink({ skill: name })} className={buttonClass("plain")}>
      <CalendarClock /> Schedule
    </a>
  );
}

/** For a run that is done. */
export function ScheduleRun({ run }: { run: string }) {
  const { data } = useQuery({
    queryKey: ["run", run],
    queryFn: () => body(api.GET("/api/runs/{id}", about(run))),
  });
  if (data?.kind !== "workflow" || data.request.schedule || data.request.is_test) return null;
  return <IconLink icon={CalendarClock} label="Run on a schedule" href={scheduleLink({ run })} />;
}
