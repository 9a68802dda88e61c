import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { cache } from "../api/cache";
import { about, api, body } from "../api/client";
import { encodedPath } from "./paths";

/** What a person attached, without the copies from the drive and what code made. */
export function useAttached(id?: string) {
  return useQuery({
    queryKey: ["files", id],
    queryFn: id ? () => body(api.GET("/api/conversations/{id}/files", about(id))) : skipToken,
    select: (files) => files.filter(({ origin }) => origin === "upload"),
  });
}

/** Those that will go with the next message. */
export function useUnsent(id?: string) {
  return useAttached(id).data?.filter(({ sent }) => !sent) ?? [];
}

export async function refreshFiles(id: string) {
  // Invalidating alone would settle for a first fetch that began before the change.
  await cache.cancelQueries({ queryKey: ["files", id] });
  await cache.invalidateQueries({ queryKey: ["files", id] });
}

export function useRemove(id: string) {
  return useMutation({
    async mutationFn(paths: string[]) {
      for (const path of paths) {
        await api.DELETE("/api/conversations/{id}/files/{path}", {
          params: { path: { id, path } },
        });
      }
    },
    onSettled: () => refreshFiles(id),
  });
}

export function fileAddress(id: string, path: string): string {
  return `/api/conversations/${id}/files/${encodedPath(path)}`;
}
