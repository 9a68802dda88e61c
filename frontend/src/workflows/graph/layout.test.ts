import { expect, test } from "vitest";
import { type Flow, flowOf, type GraphNode, idsWithin } from "./layout";

function node(id: string, more: Partial<GraphNode> = {}): GraphNode {
  const kind = id.includes("-") ? id.split("-")[0] : "step";
  return { id, kind, parent: null, uses: [], output: id, ...more } as GraphNode;
}

const free = (id: string, ...uses: string[]) => node(id, { side_by_side: true, uses });
const inside = (parent: string, ...nodes: GraphNode[]) => nodes.map((one) => ({ ...one, parent }));

function sketch(flow: Flow): string {
  const pieces = flow.map((piece) => {
    if (piece.shape === "box") return piece.id;
    if (piece.shape === "loop") return `loop(${sketch(piece.flow)})`;
    return `${piece.shape}(${piece.lanes.map((lane) => sketch(lane.flow)).join(" | ")})`;
  });
  return pieces.join(" ");
}

const drawn = (...nodes: GraphNode[]) => sketch(flowOf(nodes));

test("independent steps share a row, below the names that they use", () => {
  const steps = [free("a"), free("b", "a"), free("c"), free("d", "a"), free("e", "b", "d")];
  expect(drawn(...steps)).toBe("together(a | c) together(b | d) e");
});

test("no step is drawn beside one that it may have to wait for", () => {
  expect(drawn(free("a"), node("approval-1"), free("b"), node("c"))).toBe("a approval-1 b c");
});

test("a parallel block has a lane for each statement, and a branch keeps its order", () => {
  const lanes = inside("parallel-1", node("a"), node("branch-1"));
  const branch = inside("branch-1", node("b"), node("c"));
  expect(drawn(node("parallel-1"), ...lanes, ...branch)).toBe("together(a | b c)");
  expect(drawn(node("parallel-1"), ...inside("parallel-1", node("a")), node("parallel-2"))).toBe(
    "a",
  );
});

const CHOICE_IN_A_LOOP = [
  node("for-1", { side_by_side: true }),
  ...inside("for-1", node("if-1")),
  ...inside("if-1", node("case-1", { value: "n > 1" })),
  ...inside("case-1", node("a")),
];

test("a choice has a way past it, unless it has an else", () => {
  expect(drawn(...CHOICE_IN_A_LOOP)).toBe("loop(choice(a | ))");
  const otherwise = [
    node("case-2", { value: "true", parent: "if-1" }),
    ...inside("case-2", node("b")),
  ];
  expect(drawn(...CHOICE_IN_A_LOOP, ...otherwise)).toBe("loop(choice(a | b))");
});

test("a loop holds all that is nested in it", () => {
  const ids = idsWithin([...CHOICE_IN_A_LOOP, node("after")], "for-1");
  expect([...ids]).toEqual(["for-1", "if-1", "case-1", "a"]);
});
