import { Flag, Play, Repeat, Signpost, Split } from "lucide-react";
import { type ContextType, memo, use, useMemo } from "react";
import { Badge } from "../../controls/Badge";
import { StateMark } from "../../runs/history/states";
import { inWords } from "../../wording";
import { type Flow, flowOf, type Graph, type GraphNode, type Lane, type Piece } from "./layout";
import { InDrawing, stateOfLane } from "./live";
import { NodeBox } from "./NodeBox";
import { useFitted } from "./useFitted";
import { titleOf } from "./words";
import "./graph.css";

const MOST_IN_A_ROW = 4;

type Props = { graph: Graph } & ContextType<typeof InDrawing>;

/** Nested lists, which `graph.css` lays out and joins, so a screen reader gets the same shape. */
export function GraphView({ graph, ...drawing }: Props) {
  const flow = useMemo(() => flowOf(graph.nodes), [graph]);
  return (
    <InDrawing value={drawing}>
      <div ref={useFitted(flow)} className="canvas">
        <div className="mx-auto flex w-fit flex-col items-center p-4">
          <End icon={Play} title="Start" names={graph.inputs} />
          <Pieces flow={flow} />
          <span className="wire" />
          <End icon={Flag} title="End" names={graph.outputs} />
        </div>
      </div>
    </InDrawing>
  );
}

type EndProps = { icon: typeof Play; title: string; names: { name: string }[] };

function End({ icon: Icon, title, names }: EndProps) {
  const listed = names.map(({ name }) => inWords(name)).join(", ");
  return (
    <p title={listed} className="pill">
      <Icon className="size-3.5 text-soft" />
      <span className="shrink-0">{title}</span>{" "}
      {listed && <span className="line-clamp-1 font-normal text-soft">{listed}</span>}
    </p>
  );
}

const Pieces = memo(function Pieces({ flow }: { flow: Flow }) {
  return (
    <ol className="flex flex-col items-center">
      {flow.map((piece) => (
        <li key={piece.id} className="flex flex-col items-center">
          <span className="wire" />
          <Drawn piece={piece} />
        </li>
      ))}
    </ol>
  );
});

function Drawn({ piece }: { piece: Piece }) {
  if (piece.shape === "box") return <NodeBox node={piece.node} />;
  if (piece.shape === "loop") return <Loop node={piece.node} flow={piece.flow} />;
  const isChoice = piece.shape === "choice";
  const [Icon, name] = isChoice ? [Signpost, "Choose one"] : [Split, "Side by side"];
  const isCrowded = !isChoice && piece.lanes.length > MOST_IN_A_ROW;
  return (
    <>
      <p className="pill">
        <Icon className={`size-3.5 text-soft ${isChoice ? "" : "rotate-180"}`} /> {name}
      </p>
      <span className="stem" />
      <ul aria-label={name} className={isCrowded ? "crowd" : "lanes"}>
        {piece.lanes.map((lane) => (
          <OneLane key={lane.id} lane={lane} among={piece.lanes} isChoice={isChoice} />
        ))}
      </ul>
    </>
  );
}

type LaneProps = { lane: Lane; among: Lane[]; isChoice: boolean };

function OneLane({ lane, among, isChoice }: LaneProps) {
  const { standingOf, onOpen } = use(InDrawing);
  const { test, flow } = lane;
  const state = isChoice && standingOf ? stateOfLane(lane, among, standingOf) : undefined;
  const mark = state && <StateMark state={state} />;
  return (
    <li data-state={state}>
      {isChoice && <span className="stem" />}
      {test && (
        <button type="button" data-state={state} className="pill" onClick={() => onOpen(test)}>
          {mark} <span className="line-clamp-6">{titleOf(test)}</span>
        </button>
      )}
      {isChoice && !test && (
        <p data-state={state} className="pill">
          {mark} Otherwise
        </p>
      )}
      <Pieces flow={flow} />
      <span className="stem flex-1" />
    </li>
  );
}

function Loop({ node, flow }: { node: GraphNode; flow: Flow }) {
  const { standingOf, onOpen } = use(InDrawing);
  const { state, rounds, rounds_done = 0 } = standingOf?.(node.id) ?? {};
  const [done, all, most] = [rounds_done, rounds, node.max].map((n) => n?.toLocaleString("en"));
  return (
    <div data-state={state} className="loop">
      <button type="button" onClick={() => onOpen(node)}>
        <Repeat className="mt-0.5 text-soft" />
        <span className="flex-1 space-y-0.5">
          <span className="line-clamp-3 font-medium">{titleOf(node)}</span>{" "}
          <span className="flex flex-wrap items-center gap-x-1 text-xs/5 text-soft">
            {all ? <Badge tone="good">{`${done} of ${all}`}</Badge> : `At most ${most}`}
            {node.side_by_side && <span> · Side by side</span>}
          </span>
        </span>
        {state && <StateMark state={state} />}
      </button>
      <Pieces flow={flow} />
      <span className="stem" />
    </div>
  );
}
