import { Plus, Trash2 } from "lucide-react";
import type { Schemas } from "../../api/client";
import { Button, IconButton } from "../../controls/Button";
import { Field } from "../../controls/Field";
import { Lines } from "../../controls/Lines";
import { TextInput } from "../../controls/TextInput";

type Row = Schemas["ArgumentRow"];
type Props = { value: Row[]; onChange: (value: Row[]) => void };

export const TYPES = {
  string: "Text",
  integer: "Whole number",
  number: "Number",
  boolean: "Yes or no",
  file: "File",
  list: "List",
  object: "Named values",
};

/** What a skill takes when it is called as a tool. */
export function ArgumentsForm({ value, onChange }: Props) {
  return (
    <div className="space-y-3">
      {value.map((row, at) => (
        <Argument
          // biome-ignore lint/suspicious/noArrayIndexKey: its name changes as it is typed.
          key={at}
          label={`Argument ${at + 1}`}
          row={row}
          isTaken={value.findIndex(({ name }) => name === row.name) < at}
          onChange={(news) => onChange(value.with(at, { ...row, ...news }))}
          onRemove={() => onChange(value.toSpliced(at, 1))}
        />
      ))}
      <Button onClick={() => onChange([...value, { name: "" }])}>
        <Plus /> Add an argument
      </Button>
    </div>
  );
}

type ArgumentProps = {
  label: string;
  row: Row;
  isTaken: boolean;
  onChange: (news: Partial<Row>) => void;
  onRemove: () => void;
};

function Argument({ label, row, isTaken, onChange, onRemove }: ArgumentProps) {
  const { name, type = "string", required = true } = row;
  const text = (key: "name" | "description" | "default", title: string, hint?: string) => (
    <Field label={title} hint={hint}>
      {(labelled) => (
        <TextInput {...labelled} value={row[key] ?? ""} onText={(to) => onChange({ [key]: to })} />
      )}
    </Field>
  );
  const kind = (key: "type" | "items", title: string) => (
    <Field label={title}>
      {(labelled) => (
        <select
          {...labelled}
          className="input"
          value={row[key] ?? "string"}
          onChange={({ target }) => onChange({ [key]: target.value })}
        >
          {Object.entries({ [row[key] ?? "string"]: row[key], ...TYPES }).map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
  const clash = name && isTaken ? "Another has this name, and only one can be kept." : undefined;
  return (
    <fieldset aria-label={label} className="card grid min-w-0 gap-x-3 gap-y-2 p-4 @md:grid-cols-2">
      {text("name", "Name", clash ?? (name ? undefined : "It is left out until it has one."))}
      {kind("type", "Kind")}
      <div className="@md:col-span-2">{text("description", "What it is")}</div>
      {text("default", "If it is left out")}
      {type === "list" && kind("items", "Kind of each entry")}
      {["string", "integer", "number"].includes(type) && (
        <Field label="Choices, one on each line">
          {(labelled) => (
            <Lines
              {...labelled}
              rows={Math.max(1, row.enum?.length ?? 0)}
              placeholder="Anything"
              lines={row.enum ?? []}
              onLines={(choices) => onChange({ enum: choices })}
            />
          )}
        </Field>
      )}
      <div className="flex items-center justify-between @md:col-span-2">
        <label className="flex items-center gap-2 text-sm">
          <input
            type="checkbox"
            className="size-4"
            checked={required && !row.default}
            disabled={Boolean(row.default)}
            onChange={({ target }) => onChange({ required: target.checked })}
          />
          It must be given
        </label>
        <IconButton icon={Trash2} label={`Remove ${name || "this argument"}`} onClick={onRemove} />
      </div>
    </fieldset>
  );
}
