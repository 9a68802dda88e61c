import { useQuery } from "@tanstack/react-query";
import { api, body } from "../api/client";

const STATUS = { queryKey: ["status"], queryFn: () => body(api.GET("/api/status")) };

export function useStatus() {
  return useQuery(STATUS);
}

/** With no sandbox it rests, since each look would try every back end again. */
export function useFreshStatus(everyMs: number) {
  return useQuery({
    ...STATUS,
    refetchInterval: ({ state: { data } }) =>
      data?.sandbox.progress ? 1000 : !data?.sandbox.problem && everyMs,
  });
}
