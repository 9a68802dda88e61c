/** A graph's flat list of nodes, as the nested flow that is drawn from top to bottom. */

import type { Schemas } from "../../api/client";
import { groupedBy } from "../../grouping";

export type Graph = Schemas["Graph"];
export type GraphNode = Schemas["GraphNode"];

/** A lane of a choice has a `test`, but for the way past all that fail. */
export type Lane = { id: string; test?: GraphNode; flow: Flow };
export type Piece = { id: string } & (
  | { shape: "box"; node: GraphNode }
  | { shape: "loop"; node: GraphNode; flow: Flow }
  | { shape: "choice" | "together"; lanes: Lane[] }
);
export type Flow = Piece[];

export function flowOf(nodes: GraphNode[]): Flow {
  const children = groupedBy(nodes, ({ parent }) => parent);
  const under = (id: string | null) => children.get(id) ?? [];
  const block = (id: string | null): Flow => stagesOf(under(id)).flatMap(together);

  function together(stage: GraphNode[]): Flow {
    const lanes = stage.map((node) => ({ id: node.id, flow: piecesOf(node) }));
    const [first, second] = lanes;
    if (!first || !second) return first?.flow ?? [];
    return [{ shape: "together", id: `with ${first.id}`, lanes }];
  }

  function piecesOf(node: GraphNode): Flow {
    const { id } = node;
    switch (node.kind) {
      case "branch":
        return block(id);
      case "parallel":
        return together(under(id));
      case "for":
        return [{ shape: "loop", id, node, flow: block(id) }];
      case "if": {
        const lanes: Lane[] = under(id).map((test) => ({
          id: test.id,
          test,
          flow: block(test.id),
        }));
        if (lanes.at(-1)?.test?.value !== "true") lanes.push({ id, flow: [] });
        return [{ shape: "choice", id, lanes }];
      }
      default:
        return [{ shape: "box", id, node }];
    }
  }

  return block(null);
}

/** Independent steps that stand together wait only for the names that they use. */
function stagesOf(block: GraphNode[]): GraphNode[][] {
  const stages: GraphNode[][] = [];
  const readyAt = new Map<string | null, number>();
  let earliest = 0;
  for (const node of block) {
    const isFree = node.kind === "step" && node.side_by_side;
    const needed = node.uses.map((name) => readyAt.get(name) ?? 0);
    const at = isFree ? Math.max(earliest, ...needed) : stages.length;
    stages[at] = [...(stages[at] ?? []), node];
    readyAt.set(node.output, at + 1);
    if (!isFree) earliest = at + 1;
  }
  return stages;
}

/** Its id, and those of all that it holds. */
export function idsWithin(nodes: GraphNode[], id: string): Set<string> {
  const ids = new Set([id]);
  for (const node of nodes) if (node.parent && ids.has(node.parent)) ids.add(node.id);
  return ids;
}
