import { useQuery } from "@tanstack/react-query";
import { api, body, type Schemas } from "../../api/client";

export type Proof = Schemas["Proof"];
export type Result = Schemas["TestResult"];
export type Test = Schemas["TestEntry"];
export type Suite = Schemas["SkillTests"];

export const at = (key: string) => ({ path: { key } });

export function useSuite(key: string) {
  return useQuery({
    queryKey: ["library", "tests", key],
    queryFn: () => body(api.GET("/api/library/skills/{key}/tests", { params: at(key) })),
  });
}

export function usePlan(key: string, digest: string) {
  return useQuery({
    queryKey: ["library", "publication", key, digest],
    queryFn: () => body(api.GET("/api/library/skills/{key}/publication", { params: at(key) })),
  });
}

const named = (key: string) => ({ params: { path: { name: key.replace(/^.*:/, "") } } });

/** Tests carry on if the page is left, so it is asked for on arrival too. */
export function useProgress(key: string, isExpected: boolean) {
  return useQuery({
    queryKey: ["testing", key],
    queryFn: () => body(api.GET("/api/library/testing/{name}", named(key))),
    refetchInterval: ({ state }) => (isExpected || state.data ? 500 : false),
    gcTime: 0,
  }).data;
}

export const stopTests = (key: string) => api.DELETE("/api/library/testing/{name}", named(key));
