import { useMutation } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { Button, buttonClass } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { Switch } from "../controls/Switch";
import { useDrive } from "../drive/queries";
import { leaveFor, links } from "../shell/route";
import { firstAnswers, InputFields } from "./InputFields";
import { Outlook } from "./Outlook";
import { type SkillForm, saveSchedule, type Wish } from "./queries";
import { Suggesting } from "./Suggesting";
import { WhenFields } from "./WhenFields";

type Props = { form: SkillForm; first: Wish; id?: string };

export function ScheduleForm({ form, first, id }: Props) {
  const [rest, setRest] = useState(first);
  const [answers, setAnswers] = useState(() => firstAnswers(form, first.inputs));
  const wish = useMemo(() => ({ ...rest, inputs: answers }), [rest, answers]);
  const change = (changes: Partial<Wish>) => setRest({ ...rest, ...changes });
  const saving = useMutation({ mutationFn: () => saveSchedule(wish, id) });
  return (
    <form
      aria-label="Schedule"
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        saving.mutate(undefined, { onSuccess: () => leaveFor(links.schedules) });
      }}
    >
      <InputFields form={form} answers={answers} onChange={setAnswers} />
      <WhenFields wish={wish} change={change} />
      <Outlook wish={wish} />
      <Suggesting
        label="Name"
        maxLength={100}
        placeholder={form.title}
        value={wish.name ?? ""}
        onText={(name) => change({ name })}
      />
      <Suggesting
        label="Drive folder for the results"
        hint="It is made if it is missing. Each file’s name begins with its date."
        placeholder={`Scheduled/${wish.name?.trim() || form.title}`}
        suggestions={useDrive().data?.folders}
        value={wish.folder ?? ""}
        onText={(folder) => change({ folder })}
      />
      <Switch isOn={wish.use_model ?? true} onSwitch={(use_model) => change({ use_model })}>
        Let a model read and summarise, if one is connected
      </Switch>
      <Failure of={saving.error} />
      <div className="flex gap-2">
        <Button type="submit" look="primary" busy={saving.isPending}>
          Save the schedule
        </Button>
        <a href={links.schedules} className={buttonClass("quiet")}>
          Cancel
        </a>
      </div>
    </form>
  );
}
