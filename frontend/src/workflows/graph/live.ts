import { createContext } from "react";
import { attemptOf, depthOf, stepOf } from "../../runs/callIds";
import type { NodeNews } from "../../runs/events";
import type { State } from "../../runs/history/states";
import type { GraphNode, Lane } from "./layout";

/** How one node stands in a run. `tried` is its latest attempt past the first. */
export type Standing = Omit<NodeNews, "node" | "state"> & { state: State; tried?: string };

type Drawing = {
  /** None outside a run. */
  standingOf?: (id: string) => Standing;
  onOpen: (node: GraphNode) => void;
};

export const InDrawing = createContext<Drawing>({ onOpen: () => undefined });

export function standings(news: Record<string, NodeNews>, calls: string[], isOver: boolean) {
  const later = calls.filter((call) => !depthOf(call) && attemptOf(call));
  const tried = new Map(later.map((call) => [stepOf(call), attemptOf(call)]));
  return (id: string): Standing => {
    const its = news[`node:${id}`];
    if (!its) return { state: "unreached" };
    const wasCutOff = isOver && (its.state === "running" || its.state === "waiting");
    const state = wasCutOff || its.state === "stopped" ? "cancelled" : its.state;
    const { node: _, ...counts } = its;
    return { ...counts, state, tried: tried.get(id) };
  };
}

/** Whether a choice went this way, however that then turned out. Nothing, until it is made. */
export function stateOfLane(lane: Lane, among: Lane[], standingOf: (id: string) => Standing) {
  const { state, times_done = 0 } = standingOf(lane.id);
  if (state === "unreached") return undefined;
  if (lane.test) return state === "skipped" ? state : "done";
  // The way past has the choice's own id, and was taken whenever no other was.
  const others = among.filter(({ test }) => test).map(({ id }) => standingOf(id).times_done ?? 0);
  return times_done > others.reduce((sum, times) => sum + times, 0) ? "done" : "skipped";
}
