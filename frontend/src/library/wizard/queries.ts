import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { cache } from "../../api/cache";
import { about, api, body, type Schemas } from "../../api/client";
import { useAttached } from "../../files/queries";
import { useModel } from "../../model/queries";

export type Draft = Schemas["WizardDraft"];
export type Blueprint = Draft["blueprint"];

const DRAFTS = ["wizard", "drafts"];

export function usePatterns() {
  return useQuery({
    queryKey: ["wizard", "patterns"],
    queryFn: () => body(api.GET("/api/library/wizard/patterns")),
  });
}

export function useDrafts() {
  return useQuery({
    queryKey: DRAFTS,
    queryFn: () => body(api.GET("/api/library/wizard/drafts")),
    gcTime: 0,
  });
}

export function fetchDraft(id: string) {
  return body(api.GET("/api/library/wizard/drafts/{id}", about(id)));
}

export async function discardDraft(id: string) {
  await api.DELETE("/api/library/wizard/drafts/{id}", about(id));
  await cache.invalidateQueries({ queryKey: DRAFTS });
}

/** What is amiss with the draft as it was last saved. */
export function useCheck({ id, revision }: Draft) {
  const files = useAttached(id).data;
  return useQuery({
    queryKey: ["wizard", "check", id, revision, files],
    queryFn: () => body(api.GET("/api/library/wizard/drafts/{id}/check", about(id))),
    enabled: Boolean(files),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

/** The paths in one of the folders of a draft's files. */
export function useMaterials(id: string, folder: string): string[] {
  const files = useAttached(id).data ?? [];
  return files.map(({ path }) => path).filter((path) => path.startsWith(folder));
}

export const useHasModel = () => Boolean(useModel().data?.models.length);
