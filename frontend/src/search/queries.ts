import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { cache } from "../api/cache";
import { about, api, body } from "../api/client";

// Under "drive", so that whatever refreshes the drive refreshes these too.
const INDEX = ["drive", "index"];

export function useIndex() {
  return useQuery({
    queryKey: INDEX,
    queryFn: () => body(api.GET("/api/search/index")),
    refetchInterval: ({ state }) => (state.data?.is_busy && !state.data.problem ? 1000 : 10_000),
  });
}

export function useIndexAgain() {
  return useMutation({
    mutationFn: () => api.POST("/api/search/index"),
    onSuccess: () => cache.invalidateQueries({ queryKey: INDEX }),
  });
}

/** It searches again as more files are read. */
export function useHits(q: string) {
  const { data: index } = useIndex();
  return useQuery({
    queryKey: ["drive", "hits", q, index?.files, index?.unread, index?.unembedded],
    queryFn: ({ signal }) => body(api.GET("/api/search", { params: { query: { q } }, signal })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export function useCitation(id: string) {
  return useQuery({
    queryKey: ["citation", id],
    queryFn: () => body(api.GET("/api/search/citations/{id}", about(id))),
    enabled: /^\w+$/.test(id),
    staleTime: Number.POSITIVE_INFINITY,
  });
}
