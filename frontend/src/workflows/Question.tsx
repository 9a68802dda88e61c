import type { ChangeEvent } from "react";
import { Field, type Labelled } from "../controls/Field";
import type { FormField } from "../runs/events";
import { MonthPicker } from "./MonthPicker";
import { Offered } from "./Offered";
import { PlacePicker } from "./PlacePicker";

type Answer = { value: string; onChange: (value: string) => void };

export type ControlProps = Answer & Labelled & { required: boolean };

const HINTS: Partial<Record<FormField["type"], string>> = {
  list: "One on each line.",
  object: 'Written like {"name": "value"}.',
};

export function Question({ field, ...answer }: { field: FormField } & Answer) {
  const { type, offered = [] } = field;
  if (type === "list" && offered.length > 0)
    return <Offered question={field.question} offered={offered} {...answer} />;
  return (
    <Field label={field.question} hint={HINTS[type]}>
      {(labelled) => (
        <Control
          type={type}
          offered={offered}
          usual={field.usual}
          required={!field.optional}
          {...labelled}
          {...answer}
        />
      )}
    </Field>
  );
}

type Kind = Pick<FormField, "type" | "usual"> & { offered: string[] };

function Control({ type, offered, usual, ...control }: Kind & ControlProps) {
  const native = {
    ...control,
    className: "input",
    onChange: (event: ChangeEvent<{ value: string }>) => control.onChange(event.target.value),
  };
  if (offered.length > 0)
    return (
      <select {...native}>
        <option value="">{control.required ? "Choose one" : "Not set"}</option>
        {offered.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  switch (type) {
    case "month":
      return <MonthPicker {...control} />;
    case "folder":
    case "file":
      return <PlacePicker kind={type} usual={usual} {...control} />;
    case "list":
    case "object":
      return <textarea rows={3} {...native} />;
    case "integer":
    case "number":
      return <input type="number" step={type === "integer" ? 1 : "any"} {...native} />;
    case "boolean":
      return (
        <select {...native}>
          {!control.required && <option value="">Not set</option>}
          <option value="true">Yes</option>
          <option value="false">No</option>
        </select>
      );
    default:
      return <input {...native} />;
  }
}
