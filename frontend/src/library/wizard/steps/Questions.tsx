import { Plus, X } from "lucide-react";
import { Button, IconButton } from "../../../controls/Button";
import { Disclosure } from "../../../controls/Disclosure";
import { Field } from "../../../controls/Field";
import { Lines } from "../../../controls/Lines";
import { Switch } from "../../../controls/Switch";
import { TextInput } from "../../../controls/TextInput";
import type { Blueprint } from "../queries";
import { Remarks, remarksOn, Sheet, type StepProps } from "./Sheet";

type Question = Blueprint["questions"][number];

const TYPES: Record<Question["type"], string> = {
  text: "Words",
  number: "A number",
  month: "A month",
  date: "A date",
  yes_no: "Yes or no",
  file: "A file",
  folder: "A folder",
};
const BLANK: Question = { question: "", type: "text", optional: false, default: "", choices: [] };
const COMMON: Question[] = [
  { ...BLANK, question: "Who is it for?" },
  { ...BLANK, question: "Which month?", type: "month" },
  { ...BLANK, question: "Which file?", type: "file" },
];

export function Questions({ blueprint: { questions, report }, edit, check }: StepProps) {
  const add = (one: Question) => edit({ questions: [...questions, one] });
  const isNew = ({ question }: Question) => !questions.some((one) => one.question === question);
  const text = report
    ? "It already asks which files to read. Add anything else that changes from one time to the next."
    : "Anything that changes from one time to the next. It asks only for what it has not been told.";
  return (
    <Sheet title="What should it ask each time?" text={text}>
      <ul className="space-y-3 empty:hidden">
        {questions.map((one, at) => (
          <Asked
            // biome-ignore lint/suspicious/noArrayIndexKey: a question is known only by its place.
            key={at}
            called={`Question ${at + 1}`}
            asked={one}
            onChange={(news) => edit({ questions: questions.with(at, { ...one, ...news }) })}
            onRemove={() => edit({ questions: questions.toSpliced(at, 1) })}
          />
        ))}
      </ul>
      <Remarks of={remarksOn("questions", check)} />
      <div className="flex flex-wrap gap-2">
        <Button onClick={() => add(BLANK)}>
          <Plus /> Add a question
        </Button>
        {COMMON.slice(0, report ? 1 : undefined)
          .filter(isNew)
          .map((one) => (
            <Button key={one.question} look="quiet" onClick={() => add(one)}>
              <Plus /> {one.question}
            </Button>
          ))}
      </div>
    </Sheet>
  );
}

type AskedProps = {
  called: string;
  asked: Question;
  onChange: (news: Partial<Question>) => void;
  onRemove: () => void;
};

function Asked({ called, asked, onChange, onRemove }: AskedProps) {
  const { question, type, optional, choices } = asked;
  const set = [optional && "optional", asked.default && `usually ${asked.default}`];
  return (
    <li aria-label={called} className="card space-y-1 py-3 pr-2 pl-3">
      <div className="flex items-start gap-1">
        <div className="grid flex-1 gap-2 sm:grid-cols-[1fr_9rem]">
          <TextInput
            spellCheck
            autoFocus={asked === BLANK}
            aria-label={called}
            placeholder="For example: Which customer is it about?"
            value={question}
            onText={(question) => onChange({ question })}
          />
          <select
            aria-label="The answer is"
            className="input"
            value={type}
            onChange={({ target }) => onChange({ type: target.value as Question["type"] })}
          >
            {Object.entries(TYPES).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
        </div>
        <IconButton icon={X} label={`Remove ${called.toLowerCase()}`} onClick={onRemove} />
      </div>
      <Disclosure summary={["More", ...set].filter(Boolean).join(" · ")}>
        <div className="space-y-3 pt-1 pr-1">
          <Switch isOn={optional} onSwitch={(optional) => onChange({ optional })}>
            It may be left unanswered
          </Switch>
          <Field label="The usual answer" hint="Used when no other is given.">
            {(labelled) => (
              <TextInput
                {...labelled}
                value={asked.default}
                onText={(usual) => onChange({ default: usual })}
              />
            )}
          </Field>
          <Field label="Answers to choose from" hint="One on each line.">
            {(labelled) => (
              <Lines {...labelled} lines={choices} onLines={(choices) => onChange({ choices })} />
            )}
          </Field>
        </div>
      </Disclosure>
    </li>
  );
}
