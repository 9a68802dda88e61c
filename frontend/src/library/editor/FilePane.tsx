import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { FileQuestion } from "lucide-react";
import { lazy, Suspense, useMemo } from "react";
import { useStore } from "zustand";
import { Empty } from "../../controls/Empty";
import { Loaded } from "../../controls/Loaded";
import { Waiting } from "../../controls/Spinner";
import { WORKFLOW_FILE } from "../../workflows/graph/check";
import { savedText, textIn } from "./contents";
import { editOf, has, isInstructions, written } from "./edits";
import type { Spot } from "./marks";
import type { Fault } from "./useFaults";
import type { WorkStore } from "./work";

const CodeEditor = lazy(() => import("./CodeEditor"));
const GraphPane = lazy(() => import("./skillscript/GraphPane"));

type Props = {
  store: WorkStore;
  path: string;
  faults: Fault[];
  goTo?: Spot;
  /** Where there is no room for both, a workflow's graph takes the place of its text. */
  prefersGraph: boolean;
  onLine: (line: number) => void;
};

export function FilePane({ store, path, prefersGraph, onLine, ...marks }: Props) {
  const { base, files, form } = useStore(store);
  const edit = editOf(files, path);
  const source = edit?.copy_of ?? path;
  const isSaved = has(base, source);
  const saved = useQuery({
    ...savedText(base, source),
    enabled: isSaved,
    placeholderData: keepPreviousData,
  });
  const typed = useMemo(() => (edit ? textIn(edit) : undefined), [edit]);
  const text = typed === undefined ? saved.data : typed;
  const waiting = (
    <div className="p-4">
      {saved.isError ? <Loaded query={saved}>{() => null}</Loaded> : <Waiting>Loading…</Waiting>}
    </div>
  );
  if (text === undefined || (form && isInstructions(path))) return waiting;
  if (text === null) {
    const what = "It is not text, or is too long. Download it, and upload it again once changed.";
    return <Empty icon={FileQuestion} title="This file cannot be edited here" text={what} />;
  }
  const before = isSaved && !saved.isPlaceholderData ? saved.data : undefined;
  const write = (now: string) =>
    store.setState((work) => ({ files: written(work.files, path, now, before) }));
  const editor = (
    <Suspense fallback={waiting}>
      <CodeEditor path={path} text={text} onText={write} {...marks} />
    </Suspense>
  );
  if (path !== WORKFLOW_FILE) return editor;
  return (
    <div className="flex min-h-0 flex-1">
      <div className={`flex min-w-0 flex-3 ${prefersGraph ? "@max-4xl:hidden" : ""}`}>{editor}</div>
      <div className={`flex min-w-0 flex-2 @4xl:border-l ${prefersGraph ? "" : "@max-4xl:hidden"}`}>
        <Suspense>
          <GraphPane source={text} skill={base.name} onLine={onLine} />
        </Suspense>
      </div>
    </div>
  );
}
