import { useMutation, useQuery } from "@tanstack/react-query";
import { cache } from "../api/cache";
import { api, body, type Schemas } from "../api/client";

export function useDrive() {
  return useQuery({ queryKey: ["drive"], queryFn: () => body(api.GET("/api/drive")) });
}

export function refreshDrive() {
  return cache.invalidateQueries({ queryKey: ["drive"] });
}

export function useSaveToDrive() {
  return useMutation({
    mutationFn: (wish: Schemas["SaveToDrive"]) => body(api.POST("/api/drive", { body: wish })),
    onSuccess: refreshDrive,
  });
}
