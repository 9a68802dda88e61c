import { skipToken, useQuery } from "@tanstack/react-query";
import { cache } from "../api/cache";
import { about, api, body, type Schemas } from "../api/client";
import { refreshFiles } from "../files/queries";
import type { Asked } from "../runs/events";
import { answerQuestion } from "../runs/questions";
import { links, settleOn, useRoute } from "../shell/route";
import { refreshConversations } from "./list/queries";

/** The key of every mutation that starts a run or changes branch, so that only one goes at a time. */
export const STARTING = ["starting"];

export function useMessages(id?: string) {
  return useQuery({
    queryKey: ["messages", id],
    queryFn: id ? () => body(api.GET("/api/conversations/{id}/messages", about(id))) : skipToken,
  });
}

let making: { visit: number; id: Promise<string> } | undefined;

/** The conversation in view. A new one is made only once there is something to put in it. */
export async function currentConversation(): Promise<string> {
  const { conversation, visit } = useRoute.getState();
  if (conversation) return conversation;
  if (making?.visit !== visit) making = { visit, id: make(visit) };
  return making.id;
}

async function make(visit: number): Promise<string> {
  try {
    const { id } = await body(api.POST("/api/conversations"));
    cache.setQueryData(["messages", id], []);
    if (useRoute.getState().visit === visit) settleOn(links.conversation(id));
    return id;
  } finally {
    making = undefined;
  }
}

export async function sendMessage(id: string, text: string) {
  const message = { text, time_zone: timeZone() };
  await api.POST("/api/conversations/{id}/messages", { ...about(id), body: message });
  await showNewTurn(id);
}

const ASSENT = /^((y|yes|yep|ok|okay|sure|approved?|go ahead|do it|please)\b[\s,.!]*)+$/i;

/** Typed words never approve a step. They say what to do in its place. */
export async function sendAnswer(id: string, question: Asked, words: string) {
  if (question.kind === "approval" && ASSENT.test(words.trim())) {
    throw new Error("To go ahead, press Approve. A message would reject the step.");
  }
  const paths = await body(api.POST("/api/conversations/{id}/late-files", about(id)));
  if (paths.length) await showNewTurn(id);
  const text = paths.length ? `${words} (attached: ${paths.join(", ")})` : words;
  await answerQuestion(question, { approve: false, text });
}

export async function startWorkflow(id: string, form: Schemas["FilledForm"]) {
  const filled = { ...form, time_zone: timeZone() };
  await api.POST("/api/conversations/{id}/workflows", { ...about(id), body: filled });
  await showNewTurn(id);
}

export async function editMessage(id: string, message: string, text: string) {
  await api.POST("/api/conversations/{id}/messages/{message}/edit", {
    params: { path: { id, message } },
    body: { text, time_zone: timeZone() },
  });
  await showNewTurn(id);
}

export async function regenerate(id: string, run: string) {
  await api.POST("/api/runs/{id}/regenerate", { ...about(run), body: { time_zone: timeZone() } });
  await showNewTurn(id);
}

/** Move to a branch that has this message. */
export async function showMessage(id: string, message: string) {
  const params = { path: { id, message } };
  const branch = await body(
    api.POST("/api/conversations/{id}/messages/{message}/show", { params }),
  );
  await cache.cancelQueries({ queryKey: ["messages", id] });
  cache.setQueryData(["messages", id], branch);
}

export function showNewTurn(id: string) {
  return Promise.all([
    cache.invalidateQueries({ queryKey: ["messages", id] }),
    refreshConversations(),
    refreshFiles(id),
  ]);
}

export function timeZone(): string | undefined {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return zone === "Etc/Unknown" ? undefined : zone;
}
