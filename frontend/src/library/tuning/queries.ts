import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { api, body, type Schemas } from "../../api/client";
import { warnOfFailure } from "../../shell/Notices";
import { openOverlay } from "../../shell/overlay";
import { changing, named, type Skill } from "../queries";

export type Routing = Schemas["Routing"];
export type Scored = Schemas["Scored"];
export type Wording = Scored["wording"];
export type Correction = { query: string; should_trigger: boolean };

export function useRequests(skill: string) {
  return useQuery({
    queryKey: ["requests", skill],
    queryFn: () => body(api.GET("/api/library/requests", { params: { query: { skill } } })),
  });
}

export function useRequest(run: string) {
  return useQuery({
    queryKey: ["requests", "run", run],
    queryFn: () => body(api.GET("/api/library/requests/{run}", { params: { path: { run } } })),
    retry: false,
  });
}

export function useFound(q: string) {
  return useQuery({
    queryKey: ["skills", "found", q],
    queryFn: () => body(api.GET("/api/skills", { params: { query: { q, limit: 5 } } })),
    enabled: Boolean(q.trim()),
  });
}

/** Keeps it as a test, where the skill can be changed from here, and then offers a rewording. */
export function useCorrect() {
  return useMutation({
    mutationFn: async ({ key, about }: { key: string; about: Correction }) => {
      const params = { path: { key } };
      let skill = await body(api.GET("/api/library/skills/{key}", { params }));
      if (skill.source !== "folder") {
        const call = api.POST("/api/library/skills/{key}/corrections", { params, body: about });
        skill = await changing(call);
      }
      openOverlay({ name: "rewording", skill, about });
    },
    onError: warnOfFailure,
  });
}

export function useSuggestion(skill: Skill, about?: Correction) {
  const path = "/api/library/skills/{key}/wording/suggestion";
  return useQuery({
    queryKey: ["rewording", skill.key, skill.digest, about],
    queryFn: () => body(api.POST(path, { ...named(skill), body: { about } })),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
}

export function useScore(skill: Skill, wording: Wording, suggested: Scored, about?: Correction) {
  const path = "/api/library/skills/{key}/wording/score";
  return useQuery({
    queryKey: ["rewording", skill.key, skill.digest, about, wording],
    queryFn: () =>
      wording === suggested.wording
        ? suggested
        : body(api.POST(path, { ...named(skill), body: { wording, about } })),
    placeholderData: keepPreviousData,
    gcTime: 0,
    retry: false,
  });
}
