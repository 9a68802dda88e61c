import { queryOptions, useQuery } from "@tanstack/react-query";
import { cache } from "../api/cache";
import { api, body, type Schemas } from "../api/client";

export type Entry = Schemas["LibraryEntry"];
export type Skill = Schemas["SkillDetail"];
export type Version = Schemas["ImportedVersion"];
export type ImportedSkill = Skill & { imported: Version };

export const isImported = (skill: Skill): skill is ImportedSkill => Boolean(skill.imported);

/** Those that the agent can see. */
export const usableSkills = queryOptions({
  queryKey: ["skills"],
  queryFn: () => body(api.GET("/api/skills")),
});

export const useSkills = () => useQuery(usableSkills);

export function useEntries() {
  return useQuery({
    queryKey: ["library", "entries"],
    queryFn: () => body(api.GET("/api/library/skills")),
    // A folder can change at any time. The longer the list, the less often it is fetched.
    refetchInterval: ({ state }) => Math.max(5000, 6 * (state.data?.length ?? 0)),
  });
}

export function useSkill(key: string, version?: number) {
  const params = { path: { key }, query: { version } };
  return useQuery({
    queryKey: ["library", "skill", key, version],
    queryFn: () => body(api.GET("/api/library/skills/{key}", { params })),
    // Another version must not slip in under someone who is about to approve this one.
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
}

/** For a route about the very version that is in view. */
export function shown({ key, imported }: Skill) {
  return { params: { path: { key }, query: { version: imported?.number } } };
}

export const named = ({ key }: Entry) => ({ params: { path: { key } } });

export function refreshLibrary() {
  const stale = [["library"], ["skills"], ["tools"], ["status"]];
  return Promise.all(stale.map((queryKey) => cache.invalidateQueries({ queryKey })));
}

/** The reply, once the page shows what it changed. */
export async function changing<T>(call: Promise<{ data?: T }>): Promise<T> {
  try {
    return await body(call);
  } finally {
    await refreshLibrary();
  }
}
