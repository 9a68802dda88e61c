import { type ChangeEvent, useId } from "react";
import { Field } from "../../controls/Field";
import { useFileOffers } from "../../conversations/composer/useOffers";
import { inWords } from "../../wording";
import { spoken, type ToolField } from "./fields";

const MOST_SUGGESTED = 500;
const HOW: Partial<Record<ToolField["control"], string>> = {
  lines: "One on each line.",
  pairs: "One on each line, as name: value.",
};

export const labelOf = ({ name, isRequired }: ToolField) =>
  `${inWords(name)}${isRequired ? "" : " (optional)"}`;

type Props = { field: ToolField; text: string; onText: (text: string) => void };

export function ToolInput({ field, text, onText }: Props) {
  const { about, control, choices, usual, isRequired } = field;
  const paths = useId();
  const shared = {
    value: text,
    required: isRequired,
    className: "input",
    onChange: (event: ChangeEvent<{ value: string }>) => onText(event.target.value),
  };
  const allowed = control === "lines" && choices.length > 0 && `Any of ${choices.join(", ")}.`;
  const typed = { ...shared, placeholder: usual, spellCheck: false };
  return (
    <Field label={labelOf(field)} hint={[about, allowed, HOW[control]].filter(Boolean).join(" ")}>
      {(labelled) =>
        control === "choice" ? (
          <select {...labelled} {...shared}>
            <option value="">
              {isRequired ? "Choose one" : `As usual${usual && `: ${usual}`}`}
            </option>
            {choices.map(spoken).map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </select>
        ) : control === "number" ? (
          <input {...labelled} {...typed} type="number" step="any" />
        ) : control === "path" ? (
          <>
            <input {...labelled} {...typed} list={paths} />
            <Paths id={paths} />
          </>
        ) : (
          <textarea {...labelled} {...typed} rows={Math.min(12, text.split("\n").length)} />
        )
      }
    </Field>
  );
}

function Paths({ id }: { id: string }) {
  const offers = useFileOffers().slice(0, MOST_SUGGESTED);
  return (
    <datalist id={id}>
      {offers.map((offer) => (
        <option key={offer.id} value={decodeURIComponent(offer.id)} />
      ))}
    </datalist>
  );
}
