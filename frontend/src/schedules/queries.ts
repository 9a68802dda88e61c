import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { cache } from "../api/cache";
import { about, api, body, type Schemas } from "../api/client";
import type { Form } from "../runs/events";

export type Schedule = Schemas["Schedule"];
export type Wish = Schemas["ScheduleWish"];
export type SkillForm = Form & { timely: string[] };

export function useSchedules() {
  return useQuery({
    queryKey: ["schedules"],
    queryFn: () => body(api.GET("/api/schedules")),
    staleTime: 0,
    refetchInterval: ({ state }) => (state.data?.some(isAtWork) ? 1000 : 5000),
  });
}

export const isAtWork = ({ runs }: Schedule) =>
  runs.some(({ status }) => status === "queued" || status === "running");

export function useSkillForm(skill: string) {
  const read = () => body(api.GET("/api/schedules/form", { params: { query: { skill } } }));
  return useQuery({
    queryKey: ["schedule-form", skill],
    queryFn: async () => (await read()) as SkillForm,
  });
}

export function useOutlook(wish: Wish | undefined) {
  return useQuery({
    queryKey: ["schedule-outlook", wish],
    queryFn: wish ? () => body(api.POST("/api/schedules/preview", { body: wish })) : skipToken,
    placeholderData: keepPreviousData,
  });
}

export function saveSchedule(wish: Wish, id?: string) {
  return changing(
    id
      ? api.PUT("/api/schedules/{id}", { ...about(id), body: wish })
      : api.POST("/api/schedules", { body: wish }),
  );
}

/** The reply, once the list shows what it changed. */
export async function changing<T>(call: Promise<{ data?: T }>): Promise<T> {
  try {
    return await body(call);
  } finally {
    await cache.invalidateQueries({ queryKey: ["schedules"] });
  }
}
