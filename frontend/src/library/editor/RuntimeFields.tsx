import { useId } from "react";
import type { Schemas } from "../../api/client";
import { Field } from "../../controls/Field";
import { TextInput } from "../../controls/TextInput";
import { RUNTIMES } from "../origins";

type FrontMatter = Schemas["FrontMatter"];
type Props = { form: FrontMatter; paths: string[]; onChange: (news: FrontMatter) => void };

const ENTRIES: Record<string, { label: string; hint?: string; files?: RegExp }> = {
  python: { label: "Script to run", files: /\.py$/i },
  node: { label: "Script to run", files: /\.[cm]?js$/i },
  shell: { label: "Script to run", files: /\.(ba)?sh$/i },
  wasm: { label: "Module to run", files: /\.(wasm|wat)$/i },
  function: { label: "Function to call", hint: "Such as working_days or convert_time." },
  mcp: { label: "Tool to call", hint: "The server’s name, a slash, and the tool’s." },
};

export function RuntimeFields({
  form: { runtime_type = "prompt", entry = "" },
  paths,
  onChange,
}: Props) {
  const list = useId();
  const takes = ENTRIES[runtime_type];
  const suiting = (runtime: string) => paths.filter((path) => ENTRIES[runtime]?.files?.test(path));

  function choose(runtime: string) {
    const files = suiting(runtime);
    onChange({ runtime_type: runtime, entry: files.includes(entry) ? entry : (files[0] ?? entry) });
  }

  return (
    <>
      <Field label="Runtime">
        {(labelled) => (
          <select
            {...labelled}
            className="input"
            value={runtime_type}
            onChange={({ target }) => choose(target.value)}
          >
            {!(runtime_type in RUNTIMES) && <option>{runtime_type}</option>}
            {Object.entries(RUNTIMES).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
        )}
      </Field>
      {takes && (
        <Field label={takes.label} hint={takes.hint}>
          {(labelled) => (
            <TextInput
              {...labelled}
              list={list}
              value={entry}
              onText={(entry) => onChange({ entry })}
            />
          )}
        </Field>
      )}
      <datalist id={list}>
        {suiting(runtime_type).map((path) => (
          <option key={path} value={path} />
        ))}
      </datalist>
    </>
  );
}
