import { api, type Schemas } from "../api/client";
import type { Asked } from "./events";
import type { Reply } from "./reply";

/** What the run is waiting on. */
export function openQuestion(reply: Reply): Asked | undefined {
  return reply.cards.flatMap((card) => (card.activityType === "question" ? card.content : []))[0];
}

export async function answerQuestion({ run, id }: Asked, answer: Schemas["Answer"]) {
  const params = { path: { id: run, question: id } };
  await api.POST("/api/runs/{id}/questions/{question}", { params, body: answer });
}
