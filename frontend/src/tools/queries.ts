import { queryOptions, useQuery } from "@tanstack/react-query";
import { cache } from "../api/cache";
import { api, body } from "../api/client";

/** A secret can mend a server or a skill, and a server brings tools, so all go stale together. */
export function refreshTools() {
  return cache.invalidateQueries({ queryKey: ["tools"] });
}

/** The reply, once the lists show what it changed. */
export async function changing<T>(call: Promise<{ data?: T }>): Promise<T> {
  try {
    return await body(call);
  } finally {
    await refreshTools();
  }
}

export const catalogue = queryOptions({
  queryKey: ["tools", "catalogue"],
  queryFn: () => body(api.GET("/api/tools", { params: { query: { off: true } } })),
});

export function useCatalogue() {
  return useQuery({ ...catalogue, staleTime: 0, refetchInterval: 5000 });
}

export function useAdded() {
  return useQuery({
    queryKey: ["tools", "added"],
    queryFn: () => body(api.GET("/api/added-tools")),
    staleTime: 0,
    refetchInterval: 5000,
  });
}

export function useServers() {
  return useQuery({
    queryKey: ["tools", "servers"],
    queryFn: () => body(api.GET("/api/mcp-servers")),
    refetchInterval: ({ state }) =>
      state.data?.servers.some((server) => server.state === "connecting") ? 1000 : 5000,
  });
}

export function useSecrets() {
  return useQuery({ queryKey: ["tools", "secrets"], queryFn: () => body(api.GET("/api/secrets")) });
}

export function useApprovals() {
  return useQuery({
    queryKey: ["tools", "approvals"],
    queryFn: () => body(api.GET("/api/approvals")),
    refetchInterval: 30_000,
  });
}

export function useDenials() {
  return useQuery({ queryKey: ["tools", "denials"], queryFn: () => body(api.GET("/api/denials")) });
}
