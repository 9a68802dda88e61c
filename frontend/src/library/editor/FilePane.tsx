import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { FileQuestion } from "lucide-react";
import { lazy, Suspense, useMemo } from "react";
import { useStore } from "zustand";
import { Empty } from "../../controls/Empty";
import { Loaded } from "../../controls/Loaded";
import { Waiting } from "../../controls/Spinner";
import { savedText, textIn } from "./contents";
import { editOf, has, isInstructions, written } from "./edits";
import type { Fault } from "./useFaults";
import type { WorkStore } from "./work";

const CodeEditor = lazy(() => import("./CodeEditor"));

type Props = { store: WorkStore; path: string; faults: Fault[]; goTo?: { line: number } };

export function FilePane({ store, path, ...marks }: Props) {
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
  return (
    <Suspense fallback={waiting}>
      <CodeEditor path={path} text={text} onText={write} {...marks} />
    </Suspense>
  );
}
