import { Disclosure } from "../controls/Disclosure";
import { useDrive } from "../drive/queries";
import { byName } from "../files/paths";
import type { FormField } from "../runs/events";
import { capitalised } from "../wording";
import { firstAnswer, isTucked } from "../workflows/FormCard";
import { Question } from "../workflows/Question";
import type { SkillForm, Wish } from "./queries";
import { Select } from "./Select";
import { Suggesting } from "./Suggesting";

type Answers = Record<string, string>;
type Answer = { value: string; onChange: (value: string) => void };

const MONTHS = [
  "last month",
  "this month",
  ...[2, 3, 6, 12].map((count) => `${count} months ago`),
  "first month of last quarter",
  "last month of last quarter",
];
const DATES = ["today", "yesterday", "7 days ago", "last month", "this month", "last year"];

/** A month that is needed begins as last month. */
export function firstAnswers({ fields }: SkillForm, given: Wish["inputs"] = {}): Answers {
  return Object.fromEntries(
    fields.map((field) => {
      const usual = field.type === "month" && !field.optional ? "last month" : field.value;
      return [field.name, firstAnswer({ ...field, value: given[field.name] ?? usual })];
    }),
  );
}

type Props = { form: SkillForm; answers: Answers; onChange: (answers: Answers) => void };

export function InputFields({ form: { fields, timely }, answers, onChange }: Props) {
  const ask = (field: FormField) => (
    <InputField
      key={field.name}
      field={field}
      isTimely={timely.includes(field.name)}
      value={answers[field.name] ?? ""}
      onChange={(value) => onChange({ ...answers, [field.name]: value })}
    />
  );
  const month = fields.find(({ type }) => type === "month");
  const tucked = fields.filter((field) => isTucked(field) && field !== month);
  return (
    <>
      {fields.filter((field) => !tucked.includes(field)).map(ask)}
      {tucked.length > 0 && (
        <Disclosure summary="More options">
          <div className="mt-2 space-y-4">{tucked.map(ask)}</div>
        </Disclosure>
      )}
    </>
  );
}

function InputField(props: { field: FormField; isTimely: boolean } & Answer) {
  const { field, isTimely, ...answer } = props;
  const folders = useDrive().data?.folders ?? [];
  const asked = { label: field.question, required: !field.optional };
  if (field.type === "month") {
    const months = MONTHS.map((month): [string, string] => [month, capitalised(month)]);
    return <Select {...asked} {...answer} choices={[["", "Not set"], ...months]} />;
  }
  if (field.type === "folder") {
    const places = folders.toSorted(byName).map((one): [string, string] => [`drive/${one}`, one]);
    const none = places.length ? "Choose a drive folder" : "First make a folder on the drive";
    const empty = field.usual ? `Its usual folder: ${field.usual}` : none;
    return <Select {...asked} {...answer} choices={[["", empty], ...places]} />;
  }
  if (!isTimely) return <Question field={field} {...answer} />;
  return (
    <Suggesting
      {...asked}
      hint="Words such as “yesterday” or “last month” are worked out each time."
      suggestions={DATES}
      value={answer.value}
      onText={answer.onChange}
    />
  );
}
