import { useQuery } from "@tanstack/react-query";
import { about, api, body, type Schemas } from "../../api/client";

export type Diff = Schemas["RunDiff"];
export type ValueChange = Schemas["ValueChange"];

// A run that has ended never changes, so these stay out of the way of refreshing the runs.
const FOR_GOOD = { staleTime: Number.POSITIVE_INFINITY };

export function useDiff(id: string, other: string) {
  return useQuery({
    queryKey: ["diff", id, other],
    queryFn: () =>
      body(api.GET("/api/runs/{id}/diff/{other}", { params: { path: { id, other } } })),
    ...FOR_GOOD,
  });
}

export function useReplayOutcome(id: string) {
  return useQuery({
    queryKey: ["replay", id],
    queryFn: () => body(api.GET("/api/runs/{id}/replay", about(id))),
    ...FOR_GOOD,
  });
}
