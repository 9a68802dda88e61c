import { useQuery } from "@tanstack/react-query";
import { about, api, body, type Schemas } from "../../api/client";

export type Lesson = Schemas["Lesson"];
export type Learning = Schemas["Learning"];

const LOOK_AGAIN_MS = 10_000;

/** Asking also has the folder looked at. */
export function useLearning() {
  return useQuery({
    queryKey: ["library", "learning"],
    queryFn: () => body(api.GET("/api/library/learning")),
    staleTime: 0,
    refetchInterval: LOOK_AGAIN_MS,
  });
}

export function useLesson(id: string) {
  return useQuery({
    queryKey: ["library", "lesson", id],
    queryFn: () => body(api.GET("/api/library/learning/lessons/{id}", about(id))),
  });
}

export function fileLink({ id }: Lesson, path: string) {
  return `/api/library/learning/lessons/${id}/file?${new URLSearchParams({ path })}`;
}
