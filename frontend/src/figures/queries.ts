import { skipToken, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { about, api, body } from "../api/client";
import { useRoute } from "../shell/route";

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
