import { CalendarClock, Plus } from "lucide-react";
import { buttonClass } from "../controls/Button";
import { Empty } from "../controls/Empty";
import { Loaded } from "../controls/Loaded";
import { Introduction } from "../tools/Introduction";
import { scheduleLink, startInView } from "./link";
import { useSchedules } from "./queries";
import { ScheduleCard } from "./ScheduleCard";
import { ScheduleEditor } from "./ScheduleEditor";

const ABOUT =
  "A schedule runs a skill’s workflow by itself, saves the result to the drive, and tells you how it went.";

export function SchedulesView() {
  const start = startInView();
  return start ? <ScheduleEditor start={start} /> : <ScheduleList />;
}

function ScheduleList() {
  const add = (
    <a href={scheduleLink()} className={buttonClass("primary")}>
      <Plus /> New schedule
    </a>
  );
  return (
    <Loaded query={useSchedules()}>
      {(schedules) =>
        schedules.length ? (
          <div className="space-y-4">
            <Introduction text={ABOUT}>{add}</Introduction>
            <ul className="space-y-3">
              {schedules.map((schedule) => (
                <ScheduleCard key={schedule.id} schedule={schedule} />
              ))}
            </ul>
          </div>
        ) : (
          <Empty icon={CalendarClock} title="No schedules yet" text={ABOUT}>
            {add}
          </Empty>
        )
      }
    </Loaded>
  );
}
