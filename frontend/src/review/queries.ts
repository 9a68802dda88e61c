import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { cache } from "../api/cache";
import { about, api, body, request, type Schemas } from "../api/client";
import { showNewTurn, timeZone } from "../conversations/queries";

export type Review = Schemas["Review"];
export type Case = Schemas["Case"];
export type CaseFile = Schemas["CaseFile"];
export type CaseField = Schemas["CaseField"];
export type Ruling = Schemas["Ruling"];

export function useReview(run: string) {
  return useQuery({
    queryKey: ["review", run],
    queryFn: () => body(api.GET("/api/runs/{id}/review", about(run))),
  });
}

export function useLines(run: string, file: string, field: string, start?: number) {
  const params = { path: { id: run }, query: { file, field, start } };
  return useQuery({
    queryKey: ["lines", run, file, field, start],
    queryFn: () => body(api.GET("/api/runs/{id}/review/lines", { params })),
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
  });
}

export function useDecisions() {
  return useQuery({
    queryKey: ["decisions"],
    queryFn: () => body(api.GET("/api/decisions")),
    staleTime: 0,
  });
}

export function decide(run: string, ruling: Ruling): Promise<Review> {
  return body(api.POST("/api/runs/{id}/review/decisions", { ...about(run), body: ruling }));
}

export async function supply(run: string, insteadOf: string, file: File): Promise<Review> {
  const query = new URLSearchParams({ instead_of: insteadOf });
  const address = `/api/runs/${run}/review/files/${encodeURIComponent(file.name)}?${query}`;
  return (await request(address, { method: "PUT", body: file })).json();
}

export async function undo(decision: string) {
  await api.DELETE("/api/decisions/{id}", about(decision));
  await refresh();
}

export async function goOn({ run, conversation }: Review) {
  const zone = { time_zone: timeZone() };
  await api.POST("/api/runs/{id}/review/continue", { ...about(run), body: zone });
  await Promise.all([showNewTurn(conversation), refresh()]);
}

function refresh() {
  return Promise.all(
    ["review", "decisions"].map((name) => cache.invalidateQueries({ queryKey: [name] })),
  );
}
