import { X } from "lucide-react";
import { IconButton } from "../../../controls/Button";
import { TextInput } from "../../../controls/TextInput";
import { optionsOf, Part, Pick } from "./parts";
import {
  changed,
  isNumber,
  LONGEST_NAME,
  type PartProps,
  type Value,
  withoutValue,
} from "./recipe";

const KINDS: Record<Value["kind"], string> = {
  number: "Number",
  count: "Whole number",
  precise: "Fine measurement",
  date: "Date",
  month: "Month",
  text: "Text",
};

export function Values({ recipe, onChange }: PartProps) {
  return (
    <Part
      title="Values"
      text="If a required value is missing, the report waits for someone to review that file."
    >
      <ul className="card divide-y">
        {recipe.values.map((value) => {
          const change = (news: Partial<Value>) => onChange(changed(recipe, value, news));
          const called = value.labels[0] ?? value.id;
          return (
            <li key={value.id} className="flex items-start gap-1 py-2.5 pr-1.5 pl-3.5">
              <fieldset
                aria-label={called}
                className="flex min-w-0 flex-1 flex-wrap items-center gap-2 text-sm"
              >
                <div className="flex-1 basis-44">
                  <TextInput
                    aria-label="Name"
                    maxLength={LONGEST_NAME}
                    value={value.name}
                    onText={(name) => change({ name })}
                  />
                </div>
                <Pick
                  label="Kind"
                  options={optionsOf(KINDS)}
                  chosen={value.kind}
                  onPick={(kind) => change({ kind })}
                />
                <div className={`w-20 ${isNumber(value) ? "" : "invisible max-sm:hidden"}`}>
                  <TextInput
                    aria-label="Unit"
                    placeholder="Unit"
                    maxLength={12}
                    value={value.unit}
                    onText={(unit) => change({ unit })}
                  />
                </div>
                <label className="flex min-h-9 items-center gap-2 px-1">
                  <input
                    type="checkbox"
                    className="size-4 accent-accent"
                    checked={value.required}
                    onChange={({ target }) => change({ required: target.checked })}
                  />
                  Required
                </label>
                <p className="w-full text-xs/5 text-soft">
                  {value.is_column ? "The column" : "Labelled"}{" "}
                  {(value.labels.length ? value.labels : [called])
                    .map((one) => `“${one}”`)
                    .join(" or ")}
                  {value.kind === "precise" && ". It may have three decimals, as 1.459 has."}
                </p>
              </fieldset>
              <IconButton
                icon={X}
                label={`Remove ${value.name}`}
                onClick={() => onChange(withoutValue(recipe, value))}
              />
            </li>
          );
        })}
      </ul>
    </Part>
  );
}
