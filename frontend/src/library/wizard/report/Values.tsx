import { X } from "lucide-react";
import { useState } from "react";
import { Button } from "../../../controls/Button";
import { Field } from "../../../controls/Field";
import { Lines } from "../../../controls/Lines";
import { Switch } from "../../../controls/Switch";
import { TextInput } from "../../../controls/TextInput";
import { Fold } from "../../layout";
import { optionsOf, Part, Pick } from "./parts";
import {
  changed,
  isNumber,
  LONGEST_NAME,
  type PartProps,
  relabelled,
  thingOf,
  type Value,
  withoutValue,
} from "./recipe";

const KINDS: Record<Value["kind"], string> = {
  number: "Number",
  count: "Whole number",
  precise: "Number that may have 3 decimals",
  date: "Date",
  month: "Month",
  text: "Text",
};

export function Values({ recipe, onChange }: PartProps) {
  return (
    <Part id="values" title="Values" text="Open one to rename it, or to change how it is read.">
      <ul className="card divide-y">
        {recipe.values.map((value) => (
          <li key={value.id}>
            <Fold
              title={value.name || "No name"}
              note={[KINDS[value.kind], value.unit, !value.required && "optional"]
                .filter(Boolean)
                .join(" · ")}
            >
              <Details {...{ recipe, onChange, value }} />
            </Fold>
          </li>
        ))}
      </ul>
    </Part>
  );
}

function Details({ recipe, onChange, value }: PartProps & { value: Value }) {
  const change = (news: Partial<Value>) => onChange(changed(recipe, value, news));
  return (
    <>
      <div className="flex flex-wrap gap-2">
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
        {isNumber(value) && (
          <div className="w-20">
            <TextInput
              aria-label="Unit"
              placeholder="Unit"
              maxLength={12}
              value={value.unit}
              onText={(unit) => change({ unit })}
            />
          </div>
        )}
      </div>
      <Labels value={value} onLabels={(labels) => change(relabelled(value, labels))} />
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Switch isOn={value.required} onSwitch={(required) => change({ required })}>
          A {thingOf(recipe)} without it goes to review
        </Switch>
        <Button look="quiet" onClick={() => onChange(withoutValue(recipe, value))}>
          <X /> Take it out
        </Button>
      </div>
    </>
  );
}

/** They are passed on once typed, since the samples are read again for each change. */
function Labels({ value, onLabels }: { value: Value; onLabels: (labels: string[]) => void }) {
  const [typed, setTyped] = useState<string[]>();
  function finish() {
    if (typed) onLabels(typed);
    setTyped(undefined);
  }
  return (
    <Field
      label={value.is_column ? "Its heading in the files" : "Its label in the files"}
      hint="If it has several, put each on a line of its own."
    >
      {(labelled) => (
        <Lines {...labelled} lines={typed ?? value.labels} onLines={setTyped} onBlur={finish} />
      )}
    </Field>
  );
}
