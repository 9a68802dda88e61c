import { Pencil } from "lucide-react";
import { buttonClass } from "../../controls/Button";
import { ScheduleSkill } from "../../schedules/WaysIn";
import { links } from "../../shell/route";
import type { Skill } from "../queries";
import { isWaiting } from "../StateBadges";
import { Switches } from "../Switches";
import { WizardButton } from "../wizard/WizardButton";
import { PublishButton } from "./PublishButton";

export function Actions({ skill }: { skill: Skill }) {
  return (
    <div className="flex flex-wrap items-center gap-2 empty:hidden">
      <PublishButton skill={skill} />
      {!isWaiting(skill) && (
        <>
          <ScheduleSkill skill={skill} />
          <WizardButton skill={skill} />
          <a href={links.skillTab(skill.key, "edit")} className={`${buttonClass("plain")} mr-auto`}>
            <Pencil /> Edit
          </a>
        </>
      )}
      <Switches entry={skill} />
    </div>
  );
}
