import { expect, test } from "vitest";
import type { NodeNews } from "../../runs/events";
import type { GraphNode, Lane } from "./layout";
import { standings, stateOfLane } from "./live";

type Told = Record<string, [NodeNews["state"], timesDone: number]>;

function news(told: Told): Record<string, NodeNews> {
  const each = Object.entries(told).map(([node, [state, times_done]]) => {
    return [`node:${node}`, { node, state, times_done }];
  });
  return Object.fromEntries(each);
}

test("a step that was at work when its run ended was stopped", () => {
  const standingOf = standings(news({ a: ["waiting", 0] }), ["a", "a#2", "a/b#3"], true);
  expect(standingOf("a")).toMatchObject({ state: "cancelled", tried: "Attempt 2" });
});

const LANES: Lane[] = [
  { id: "case", test: {} as GraphNode, flow: [] },
  { id: "if", flow: [] },
];

test.each<[Told, (string | undefined)[]]>([
  [{}, [undefined, undefined]],
  [{ if: ["failed", 0], case: ["failed", 0] }, ["done", "skipped"]],
  [{ if: ["done", 1], case: ["skipped", 0] }, ["skipped", "done"]],
  [{ if: ["done", 3], case: ["done", 2] }, ["done", "done"]],
])("after %j, a choice with no else has gone %j", (told, ways) => {
  const standingOf = standings(news(told), [], false);
  expect(LANES.map((lane) => stateOfLane(lane, LANES, standingOf))).toEqual(ways);
});
