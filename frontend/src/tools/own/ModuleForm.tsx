import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { lazy, Suspense, useMemo, useState } from "react";
import { api, body, type Schemas } from "../../api/client";
import { Bullets } from "../../controls/Bullets";
import { Disclosure } from "../../controls/Disclosure";
import { Sentence } from "../../controls/Sentence";
import { Waiting } from "../../controls/Spinner";
import { Faults } from "../../library/editor/Faults";
import { useSettled } from "../../useSettled";
import { changing } from "../queries";
import { DraftForm } from "./DraftForm";
import { type ModuleDraft, named, useDraft } from "./editing";

const CodeEditor = lazy(() => import("../../library/editor/CodeEditor"));

const FILE = "tool.py";
const PERMISSIONS = [
  "`filesystem:read` and `filesystem:write`: the conversation’s files",
  "`drive:read:FOLDER` and `drive:write:FOLDER`: a folder on the drive",
  "`network:https`: any public host, or `network:https:HOST` for only one",
  "`secret:NAME`: one of your secrets, as a variable",
];

export function ModuleForm({ draft, taken }: { draft: ModuleDraft; taken: string[] }) {
  const { saved, source } = draft;
  const [goTo, setGoTo] = useState<{ line: number }>();
  const { tools, ...checked } = useCheck(draft);

  function save() {
    let name = saved ?? tools[0]?.name ?? "";
    for (let n = 2; !saved && taken.includes(name); n++) name = `${tools[0]?.name}_${n}`;
    return changing(
      api.PUT("/api/added-tools/python/{name}", { ...named(name), body: { source } }),
    );
  }

  return (
    <DraftForm
      title={saved ? `Edit ${saved}` : "Add a Python function"}
      verb={tools.some(({ may }) => may.length) ? "Approve and save" : "Save"}
      isReady={!checked.isChecking && !checked.error && !checked.faults.length}
      save={save}
    >
      <div className="card flex h-[min(30rem,60dvh)] flex-col overflow-hidden">
        <Suspense fallback={<Waiting>Loading…</Waiting>}>
          <CodeEditor
            path={FILE}
            text={source}
            faults={checked.faults}
            goTo={goTo}
            onText={(source) => useDraft.setState({ ...draft, source })}
          />
        </Suspense>
        <Faults {...checked} onOpen={({ line }) => setGoTo({ line })} />
      </div>
      <Disclosure summary="Permissions that it can ask for">
        <Bullets of={PERMISSIONS} />
      </Disclosure>
      {tools.map((tool) => (
        <Asks key={tool.name} tool={tool} />
      ))}
    </DraftForm>
  );
}

function Asks({ tool: { name, may } }: { tool: Schemas["OwnTool"] }) {
  return (
    <section aria-label={name} className="space-y-1 rounded-xl bg-panel p-3.5 text-sm">
      <h3 className="font-medium">
        <Sentence>{`\`${name}\` ${may.length ? "may" : "needs no permissions."}`}</Sentence>
      </h3>
      <Bullets of={may} />
    </section>
  );
}

function useCheck({ saved, source }: ModuleDraft) {
  const settled = useSettled(source, 700);
  const params = { query: { replacing: saved } };
  const { data, isFetching, error } = useQuery({
    queryKey: ["module check", saved, settled],
    queryFn: ({ signal }) =>
      body(api.POST("/api/added-tools/check", { params, body: { source: settled }, signal })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const faults = useMemo(
    () => data?.faults.map(({ line, message }) => ({ file: FILE, line: line ?? 1, message })) ?? [],
    [data],
  );
  return { tools: data?.tools ?? [], faults, isChecking: settled !== source || isFetching, error };
}
