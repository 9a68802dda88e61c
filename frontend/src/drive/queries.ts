import { queryOptions, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { cache } from "../api/cache";
import { api, body } from "../api/client";
import { encodedPath } from "../files/paths";

const WATCH_MS = 4000;

const listing = queryOptions({ queryKey: ["drive"], queryFn: () => body(api.GET("/api/drive")) });

export function useDrive() {
  return useQuery(listing);
}

export function freshDrive() {
  return cache.fetchQuery({ ...listing, staleTime: 0 });
}

export function useBin() {
  return useQuery({ queryKey: ["drive", "bin"], queryFn: () => body(api.GET("/api/drive/bin")) });
}

export function refreshDrive() {
  return cache.invalidateQueries({ queryKey: ["drive"] });
}

/** Shows what others change. A listing can be long, so only its revision is polled. */
export function useWatchedDrive() {
  const drive = useDrive();
  const { data: revision } = useQuery({
    queryKey: ["drive-revision"],
    queryFn: () => body(api.GET("/api/drive/revision")),
    refetchInterval: WATCH_MS,
  });
  useEffect(() => {
    const shown = cache.getQueryData(listing.queryKey);
    if (revision && shown && shown.revision !== revision) refreshDrive();
  }, [revision]);
  return drive;
}

export function driveAddress(path: string): string {
  return `/api/drive/files/${encodedPath(path)}`;
}
