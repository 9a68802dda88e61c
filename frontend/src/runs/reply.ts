/** A reply is a run's events, folded one by one. */

import type { Schemas } from "../api/client";
import type {
  Asked,
  CardContent,
  NodeNews,
  Progress,
  RunEvent,
  Snapshot,
  TokenUse,
} from "./events";

export type Passage = { kind: "passage"; id: string; text: string; isRewritten?: true };
export type Line = Progress & { id: string };
export type Step = {
  kind: "step";
  id: string;
  tool: string;
  title: string;
  /** Whether it is a skill's or an MCP server's, whose arguments may be called anything. */
  isAdded?: boolean;
  /** Its result is a plain value, as that of a Python function or an HTTP endpoint is. */
  isBare?: boolean;
  state: "working" | "done" | "failed" | "stopped";
  lines: Line[];
  /** Both are JSON, left unparsed until someone opens the step. */
  args: string;
  result?: string;
};
export type Tokens = { sent: number; cached: number; received: number };
export type Card = CardContent & { id: string };
export type Ending = { tokens?: Tokens } & (
  | Pick<Schemas["Run"], "status" | "review">
  | { status: "failed"; message: string }
);
export type Reply = {
  parts: (Passage | Step)[];
  cards: Card[];
  /** A workflow's, by the ids of their events. */
  nodes?: Record<string, NodeNews>;
  ending?: Ending;
};

export const NO_REPLY: Reply = { parts: [], cards: [] };

export function withEvent(reply: Reply, event: RunEvent): Reply {
  switch (event.type) {
    case "TEXT_MESSAGE_START":
      return withNewPassage(reply, event.messageId);
    case "TEXT_MESSAGE_CONTENT":
      return withMoreText(reply, event.messageId, event.delta);
    case "TOOL_CALL_START":
      return withPart(reply, {
        kind: "step",
        id: event.toolCallId,
        tool: event.toolCallName,
        title: event.metadata.title,
        isAdded: ["skill", "mcp"].includes(event.metadata.origin ?? ""),
        ...(["python", "http"].includes(event.metadata.origin ?? "") && { isBare: true }),
        state: "working",
        lines: [],
        args: "",
      });
    case "TOOL_CALL_ARGS":
      return withStep(reply, event.toolCallId, ({ args }) => ({ args: args + event.delta }));
    case "TOOL_CALL_RESULT":
      return withStep(reply, event.toolCallId, () => ({
        title: event.metadata.title,
        state: event.metadata.failed ? "failed" : "done",
        result: event.content,
      }));
    case "ACTIVITY_SNAPSHOT":
      return withSnapshot(reply, event);
    case "RUN_FINISHED": {
      const { status, review } = event.result;
      return ended(reply, { status, review, tokens: tokensOf(event.result) });
    }
    case "RUN_ERROR": {
      const tokens = event.metadata && tokensOf(event.metadata);
      return ended(reply, { status: "failed", message: event.message, tokens });
    }
    default:
      return reply;
  }
}

/** What comes again, after a retry or a restart, takes the place of its first try. */
function put<T extends { id: string }>(items: T[], item: T): T[] {
  const place = items.findIndex(({ id }) => id === item.id);
  return place < 0 ? [...items, item] : items.with(place, item);
}

function withPart(reply: Reply, part: Passage | Step): Reply {
  return { ...reply, parts: put(reply.parts, part) };
}

function withNewPassage(reply: Reply, id: string): Reply {
  const isRewritten = reply.parts.some((one) => one.id === id) || undefined;
  return withPart(reply, { kind: "passage", id, text: "", isRewritten });
}

function withMoreText(reply: Reply, id: string, more: string): Reply {
  const part = reply.parts.find((one) => one.id === id);
  return part?.kind === "passage" ? withPart(reply, { ...part, text: part.text + more }) : reply;
}

function withStep(reply: Reply, id: string, change: (step: Step) => Partial<Step>): Reply {
  const part = reply.parts.find((one) => one.id === id);
  return part?.kind === "step" ? withPart(reply, { ...part, ...change(part) }) : reply;
}

function withSnapshot(reply: Reply, { type: _, messageId: id, ...activity }: Snapshot): Reply {
  if (activity.activityType === "question" && activity.content.withdrawn) {
    return { ...reply, cards: reply.cards.filter((card) => card.id !== id) };
  }
  if (activity.activityType === "question" && activity.content.answer) {
    return answered(reply, id, activity.content);
  }
  if (activity.activityType === "node") {
    return { ...reply, nodes: { ...reply.nodes, [id]: activity.content } };
  }
  if (activity.activityType !== "progress") {
    return { ...reply, cards: put(reply.cards, { ...activity, id }) };
  }
  const line = { ...activity.content, id };
  return withStep(reply, line.call, ({ lines }) => ({ lines: put(lines, line) }));
}

/** An approval stays as a step. A question in words has its tool's step already. */
function answered(reply: Reply, id: string, asked: Asked): Reply {
  const rest = { ...reply, cards: reply.cards.filter((card) => card.id !== id) };
  if (asked.kind !== "approval") return rest;
  const { approve, arguments: edited, text } = asked.answer ?? {};
  const decision = approve ? `approved${edited ? ", with changes" : ""}` : "rejected";
  // A workflow's approval step is nothing but its question, so the answer takes its place.
  const parts = rest.parts.filter(
    (part) => !(part.id === asked.call && part.kind === "step" && part.tool === "ask_approval"),
  );
  return withPart(
    { ...rest, parts },
    {
      kind: "step",
      id,
      tool: asked.tool ?? "",
      title: `You ${decision}: ${asked.text}${text ? `. You said “${text}”` : ""}`,
      state: approve ? "done" : "stopped",
      lines: [],
      args: JSON.stringify(edited ?? asked.arguments ?? {}),
      result: JSON.stringify({ text: asked.consequences?.join("\n") }),
    },
  );
}

/** Whether it gave a file or traced figures, or sent one on. */
export function madeSomething({ cards, parts }: Reply): boolean {
  const sends = (part: Passage | Step) =>
    part.kind === "step" && ["save_to_drive", "notify"].includes(part.tool);
  return cards.some((card) => ["file", "figures"].includes(card.activityType)) || parts.some(sends);
}

/** Whether a card says what the run is waiting for. */
export function isWaiting(reply: Reply): boolean {
  return reply.cards.some(tellsOfAWait);
}

function tellsOfAWait(card: Card): boolean {
  if (card.activityType === "note") return card.content.passing && card.content.text !== "";
  return card.activityType === "question";
}

function tokensOf(use: TokenUse): Tokens {
  return { sent: use.input_tokens, cached: use.cached_tokens ?? 0, received: use.output_tokens };
}

function ended(reply: Reply, ending: Ending): Reply {
  const parts = reply.parts.map((part) =>
    part.kind === "step" && part.state === "working"
      ? { ...part, state: "stopped" as const }
      : part,
  );
  const cards = reply.cards.filter((card) => !tellsOfAWait(card));
  return { ...reply, parts, cards, ending };
}
