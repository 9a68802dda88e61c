import { Ticks } from "../controls/Ticks";

type Props = {
  question: string;
  offered: string[];
  /** One on each line, as any list is. */
  value: string;
  onChange: (value: string) => void;
};

export function Offered({ question, offered, value, onChange }: Props) {
  return (
    <fieldset className="space-y-1.5">
      <legend className="text-sm font-medium">{question}</legend>
      <Ticks
        choices={offered}
        ticked={value.split("\n")}
        onTick={(all) => onChange(all.join("\n"))}
      />
    </fieldset>
  );
}
