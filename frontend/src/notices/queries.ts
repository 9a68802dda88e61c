import { useQuery } from "@tanstack/react-query";
import { cache } from "../api/cache";
import { api, body } from "../api/client";

const KEY = ["notices"];

export function useNoticeList() {
  return useQuery({
    queryKey: KEY,
    queryFn: () => body(api.GET("/api/notices")),
    refetchInterval: 5000,
  });
}

/** All of them, if none is named. */
export async function markRead(ids?: string[]) {
  cache.setQueryData(KEY, await body(api.POST("/api/notices/read", { body: { ids } })));
}
