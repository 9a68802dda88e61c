import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../../api/client";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { Field } from "../../controls/Field";
import { Loaded } from "../../controls/Loaded";
import { TextInput } from "../../controls/TextInput";
import { Header } from "../../shell/Header";
import { leaveFor, links } from "../../shell/route";
import { useCatalogue } from "../../tools/queries";
import { BackToLibrary, Column } from "../layout";
import { RUNTIMES } from "../origins";
import { changing } from "../queries";

const NAMES = { ...RUNTIMES, workflow: "Workflow" };

type Runtime = keyof typeof NAMES;

const ABOUT: Record<Runtime, string> = {
  prompt: "Steps in plain words, which a model follows. It may have scripts too.",
  workflow: "Fixed steps that run the same way each time, with no model in charge.",
  python: "A Python script, run in a sandbox.",
  node: "A JavaScript program, run in a sandbox.",
  shell: "A bash script, run in a sandbox.",
  wasm: "A WASI module, run in a sandbox with no network.",
  function: "A function that is installed on this server.",
  mcp: "One tool of an MCP server, under a name of your own.",
};

export function NewSkill() {
  const [name, setName] = useState("");
  const [runtime_type, setRuntime] = useState<Runtime>("prompt");
  const [tool, setTool] = useState("");
  const starting = useMutation({
    mutationFn: () =>
      changing(api.POST("/api/library/editing/starters", { body: { name, runtime_type, tool } })),
  });
  const start = () =>
    starting.mutate(undefined, { onSuccess: (key) => leaveFor(links.skillTab(key, "edit")) });
  return (
    <>
      <Header title="New skill">
        <BackToLibrary />
      </Header>
      <Column>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            start();
          }}
          className="space-y-5 pt-2"
        >
          <p className="text-sm/6 text-soft">
            You begin with a small skill that works, and change its files. If you would rather
            answer questions,{" "}
            <a href={links.wizard()} className="link">
              use the wizard
            </a>
            .
          </p>
          <Field label="Name">
            {(labelled) => (
              <TextInput
                {...labelled}
                autoFocus
                required
                maxLength={64}
                placeholder="Such as Count words"
                value={name}
                onText={setName}
              />
            )}
          </Field>
          <fieldset className="grid gap-2 sm:grid-cols-2">
            <legend className="pb-1.5 text-sm font-medium">What it is made of</legend>
            {(Object.keys(ABOUT) as Runtime[]).map((one) => (
              <label
                key={one}
                className="card flex cursor-pointer gap-3 rounded-xl p-3.5 text-sm has-checked:border-accent"
              >
                <input
                  type="radio"
                  name="runtime"
                  className="mt-0.5 size-4 shrink-0"
                  checked={one === runtime_type}
                  onChange={() => setRuntime(one)}
                />
                <span>
                  <span className="block font-medium">{NAMES[one]}</span>{" "}
                  <span className="text-soft">{ABOUT[one]}</span>
                </span>
              </label>
            ))}
          </fieldset>
          {runtime_type === "mcp" && <McpTools chosen={tool} onChoose={setTool} />}
          <Failure of={starting.error} />
          <Button type="submit" look="primary" busy={starting.isPending}>
            Open the editor
          </Button>
        </form>
      </Column>
    </>
  );
}

function McpTools({ chosen, onChoose }: { chosen: string; onChoose: (name: string) => void }) {
  return (
    <Loaded query={useCatalogue()}>
      {(all) => {
        const tools = all.filter(({ origin }) => origin.kind === "mcp");
        return tools.length ? (
          <Field label="Tool to call">
            {(labelled) => (
              <select
                {...labelled}
                required
                className="input"
                value={chosen}
                onChange={({ target }) => onChoose(target.value)}
              >
                <option value="">Choose one</option>
                {tools.map(({ name }) => (
                  <option key={name} value={name}>
                    {name.replace("__", ": ")}
                  </option>
                ))}
              </select>
            )}
          </Field>
        ) : (
          <p className="text-sm">
            No MCP server is connected.{" "}
            <a href={links.tools("servers")} className="link">
              Add one first
            </a>
          </p>
        );
      }}
    </Loaded>
  );
}
