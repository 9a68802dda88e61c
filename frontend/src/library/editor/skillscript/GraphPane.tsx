import { useState } from "react";
import { useSettled } from "../../../useSettled";
import { useCheck } from "../../../workflows/graph/check";
import { GraphView } from "../../../workflows/graph/GraphView";
import type { Graph } from "../../../workflows/graph/layout";

type Props = { source: string; skill: string; onLine: (line: number) => void };

/** Half-typed text has no graph, so the last one stays meanwhile. */
export default function GraphPane({ source, skill, onLine }: Props) {
  const { data, error } = useCheck({ source: useSettled(source, 400), skill });
  const [last, setLast] = useState<Graph>();
  if (data?.graph && data.graph !== last) setLast(data.graph);
  const stale = last
    ? "This is the graph from before the problems."
    : "The graph is drawn once the problems are mended.";
  const note = error?.message ?? (data && !data.graph && stale);
  return (
    <section aria-label="Graph" className="relative flex min-w-0 flex-1 flex-col bg-panel">
      {last && <GraphView graph={last} onOpen={({ line }) => onLine(line)} />}
      {note && <p className="mt-auto border-t bg-card px-3 py-2 text-xs text-soft">{note}</p>}
    </section>
  );
}
