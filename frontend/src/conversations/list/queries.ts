import { keepPreviousData, skipToken, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { cache } from "../../api/cache";
import { about, api, body } from "../../api/client";
import { leaveConversation } from "../../shell/route";
import { keepDraft } from "../composer/drafts";

const AT_A_TIME = 40;
const POLL_MS = 2000;

export function useConversations(q: string) {
  return useInfiniteQuery({
    queryKey: ["conversations", "list", q],
    queryFn: ({ pageParam: offset, signal }) =>
      body(
        api.GET("/api/conversations", {
          params: { query: { q, offset, limit: AT_A_TIME } },
          signal,
        }),
      ),
    initialPageParam: 0,
    getNextPageParam: (page, _, offset) => (page.length < AT_A_TIME ? null : offset + AT_A_TIME),
    // One that is added between two pages pushes another into both.
    select: ({ pages }) => [...new Map(pages.flat().map((one) => [one.id, one])).values()],
    placeholderData: keepPreviousData,
  });
}

export function useConversation(id?: string) {
  return useQuery({
    queryKey: ["conversations", id],
    queryFn: id ? () => body(api.GET("/api/conversations/{id}", about(id))) : skipToken,
  });
}

export const SIGNS = { running: "Working", waiting: "Waiting for you" };

export type Activity = keyof typeof SIGNS;

/** By conversation. It is watched from a hidden tab too, whose title tells when to come back. */
export function useActivity(): Record<string, Activity> {
  const { data: runs = [] } = useQuery({
    queryKey: ["conversations", "under-way"],
    queryFn: () => body(api.GET("/api/runs")),
    refetchInterval: ({ state }) => Boolean(state.data?.length) && POLL_MS,
    refetchIntervalInBackground: true,
  });
  const activity: Record<string, Activity> = {};
  for (const { conversation, status } of runs) {
    if (status === "waiting") activity[conversation] = "waiting";
    activity[conversation] ??= "running";
  }
  return activity;
}

export async function refreshConversations() {
  // Invalidating alone would settle for a first fetch that began before the change.
  await cache.cancelQueries({ queryKey: ["conversations"] });
  await cache.invalidateQueries({ queryKey: ["conversations"] });
}

export function refreshActivity() {
  return cache.invalidateQueries({ queryKey: ["conversations", "under-way"] });
}

export async function renameConversation(id: string, title: string) {
  await api.PATCH("/api/conversations/{id}", { ...about(id), body: { title } });
  await refreshConversations();
}

export async function deleteConversation(id: string) {
  await leaveConversation(id); // Or its view would go on asking for what is being deleted.
  await api.DELETE("/api/conversations/{id}", about(id));
  keepDraft(id, "");
  cache.removeQueries({ predicate: ({ queryKey }) => queryKey.includes(id) });
  await cache.invalidateQueries({ queryKey: ["conversations", "list"] });
}
