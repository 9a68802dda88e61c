import { useQuery } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { Loaded } from "../../controls/Loaded";
import { Differences } from "../review/Changes";

export function Comparison({
  skill,
  since,
  version,
}: {
  skill: string;
  since: number;
  version: number;
}) {
  const params = { path: { key: skill }, query: { since, version } };
  const changes = useQuery({
    queryKey: ["library", "changes", params],
    queryFn: () => body(api.GET("/api/library/skills/{key}/changes", { params })),
  });
  return <Loaded query={changes}>{(found) => <Differences changes={found} />}</Loaded>;
}
