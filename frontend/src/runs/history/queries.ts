import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { cache } from "../../api/cache";
import { about, api, body, type Schemas } from "../../api/client";
import type { paths } from "../../api/schema";

export type ListedRun = Schemas["ListedRun"];
export type Call = Schemas["LogEntry"];
export type Status = ListedRun["status"];
export type Search = NonNullable<paths["/api/history"]["get"]["parameters"]["query"]>;

const AT_A_TIME = 50;
const POLL_MS = 1000;
const IDLE_POLL_MS = 5000;

export const isUnderWay = ({ status }: { status: Status }) =>
  ["queued", "running", "waiting"].includes(status);

export function useRuns(search: Search) {
  return useInfiniteQuery({
    queryKey: ["runs", "list", search],
    queryFn: ({ pageParam: before = search.before, signal }) =>
      body(
        api.GET("/api/history", {
          params: { query: { ...search, before, limit: AT_A_TIME } },
          signal,
        }),
      ),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page[AT_A_TIME - 1]?.id,
    select: ({ pages }) => pages.flat(),
    placeholderData: keepPreviousData,
    staleTime: 0,
    // Each poll reads every page that is on show. A schedule may start a run at any time.
    refetchInterval: ({ state: { data: { pages = [[]] } = {} } }) =>
      pages.length * (pages.flat().some(isUnderWay) ? POLL_MS : IDLE_POLL_MS),
  });
}

export function useRun(id: string) {
  return useQuery({
    queryKey: ["runs", id],
    queryFn: () => body(api.GET("/api/history/{id}", about(id))),
    staleTime: 0,
    refetchInterval: ({ state: { data } }) => Boolean(data && isUnderWay(data)) && POLL_MS,
  });
}

/** It is read once more when the run has ended. A long one is polled less often. */
export function useLog(run: ListedRun) {
  const isLive = isUnderWay(run);
  return useQuery({
    queryKey: ["runs", run.id, "log", isLive],
    queryFn: () => readLog(run.id, { brief: true }),
    placeholderData: keepPreviousData,
    staleTime: isLive ? 0 : Number.POSITIVE_INFINITY,
    refetchInterval: ({ state: { data = [] } }) => isLive && POLL_MS + 3 * data.length,
  });
}

export function useCall(run: string, { id, ended_at }: Call) {
  return useQuery({
    queryKey: ["runs", run, "call", id, ended_at],
    queryFn: () => readLog(run, { call: id }),
    placeholderData: keepPreviousData,
  });
}

function readLog(id: string, query: { brief?: boolean; call?: string }) {
  return body(api.GET("/api/runs/{id}/log", { params: { path: { id }, query } }));
}

export function refreshRuns() {
  return cache.invalidateQueries({ queryKey: ["runs"] });
}
