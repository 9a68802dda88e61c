import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Loaded } from "../controls/Loaded";
import { useSkills } from "../library/queries";
import { firstWish } from "./beginning";
import type { Start } from "./link";
import { useSkillForm, type Wish } from "./queries";
import { ScheduleForm } from "./ScheduleForm";
import { Select } from "./Select";

export function ScheduleEditor({ start }: { start: Start }) {
  const first = useQuery({
    queryKey: ["schedule-start", start],
    queryFn: () => firstWish(start),
    gcTime: 0,
  });
  return (
    <div className="max-w-xl space-y-4">
      <h2 className="text-lg font-semibold">{start.edit ? "Edit the schedule" : "New schedule"}</h2>
      <Loaded query={first}>{(wish) => <SkillChoice first={wish} id={start.edit} />}</Loaded>
    </div>
  );
}

type Props = { first: Wish; id?: string };

function SkillChoice({ first, id }: Props) {
  const [skill, setSkill] = useState(first.skill);
  const runnable = useSkills().data?.filter(({ has_workflow }) => has_workflow) ?? [];
  const choices = runnable.map(({ name, title }): [string, string] => [name, title]);
  const wish = skill === first.skill ? first : { ...first, skill, inputs: {} };
  return (
    <>
      <Select
        label="Skill"
        choices={[["", "Choose a skill"], ...choices]}
        value={skill}
        onChange={setSkill}
      />
      {skill ? (
        <OfSkill key={skill} first={wish} id={id} />
      ) : (
        <p className="text-sm/6 text-soft">
          These are the published skills that have a workflow. To make one, press “Save as workflow”
          under a reply.
        </p>
      )}
    </>
  );
}

function OfSkill(props: Props) {
  const form = useSkillForm(props.first.skill);
  return <Loaded query={form}>{(loaded) => <ScheduleForm form={loaded} {...props} />}</Loaded>;
}
