import { skipToken, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { about, api, body, type Schemas } from "../api/client";
import type { Source } from "../previews/open";
import { useRoute } from "../shell/route";
import { figuresOf } from "./numbers";

/** What was handed over, and what is in the ledger, never changes. */
const SETTLED = { staleTime: Number.POSITIVE_INFINITY, structuralSharing: false };

/** The versions of a delivery's file, oldest first, and which of them the delivery is. */
export function useVersions(delivery: string) {
  const id = useRoute(({ conversation }) => conversation);
  const { data, refetch } = useQuery({
    queryKey: ["versions", id],
    queryFn: id ? () => body(api.GET("/api/conversations/{id}/versions", about(id))) : skipToken,
  });
  const isThis = ({ deliveries }: { deliveries: string[] }) => deliveries.includes(delivery);
  const versions = data?.find((file) => file.some(isThis)) ?? [];
  const unknown = data && versions.length === 0 && delivery;
  // A card that has just arrived is news to the earlier cards too.
  useEffect(() => void (unknown && refetch()), [unknown, refetch]);
  return { versions, current: versions.findIndex(isThis) };
}

/** Those to mark in a preview. Only a file that was handed over and checked has any. */
export function useFigures(source: Source) {
  const id = "delivery" in source && source.delivery;
  async function load(delivery: string) {
    const checked = await body(api.GET("/api/deliveries/{id}/figures", about(delivery)));
    const figures = figuresOf(checked.conversation, checked);
    return checked.from_data && figures.numbers.length > 0 ? figures : null;
  }
  return useQuery({
    queryKey: ["figures", id],
    queryFn: id ? () => load(id) : skipToken,
    ...SETTLED,
  });
}

export function useTrail(id: string, figure: string) {
  const path = { id, figure };
  return useQuery({
    queryKey: ["trail", path],
    queryFn: () =>
      body(api.GET("/api/conversations/{id}/figures/{figure}", { params: { path } })) as Promise<
        Schemas["Trail"]
      >,
    ...SETTLED,
  });
}
