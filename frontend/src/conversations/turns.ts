/** Messages and their runs' replies, in the shape that assistant-ui draws. */

import type { ThreadMessageLike } from "@assistant-ui/react";
import type { Schemas } from "../api/client";
import type { Followed } from "../runs/follow";
import type { Reply, Step } from "../runs/reply";

export type Turn = Schemas["Message"] & { followed?: Followed };

type Part = Exclude<ThreadMessageLike["content"], string>[number];

/** A message gets its text when its run ends, which tells before any event has been read. */
export function isUnderWay({ run, text, followed }: Turn): boolean {
  return Boolean(run && !text && !followed?.reply.ending);
}

/** All that a reply says, as Markdown. Only the page can follow a citation, so its words must do. */
export function wordsOf({ text, followed }: Turn): string {
  const passages = followed?.reply.parts.flatMap(
    (part) => (part.kind === "passage" && part.text.trim()) || [],
  );
  return (passages?.join("\n\n") || text).replace(/(?<=\])\(cite:\w+\)/g, "");
}

export function asThreadMessage(turn: Turn): ThreadMessageLike {
  const reply = turn.followed?.reply;
  const hasEvents = reply && (reply.parts.length > 0 || reply.ending);
  return {
    id: turn.id,
    role: turn.role,
    content: hasEvents ? partsOf(reply) : turn.text,
    metadata: { custom: { turn } },
  };
}

/** Steps that follow one another make one list. */
function partsOf(reply: Reply): Part[] {
  const parts: Part[] = [];
  const answers = reply.cards.flatMap((card) =>
    card.activityType === "figures" ? card.content : [],
  );
  let steps: Step[] = [];
  for (const part of reply.parts) {
    if (part.kind === "step") {
      if (steps.push(part) === 1) parts.push({ type: "data-steps", data: steps });
    } else if (part.text.trim()) {
      const data = answers.findLast(({ passage }) => passage === part.id);
      parts.push(data ? { type: "data-answer", data } : { type: "text", text: part.text });
      steps = [];
    }
  }
  return parts;
}
