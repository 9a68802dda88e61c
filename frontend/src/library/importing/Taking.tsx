import { useQuery } from "@tanstack/react-query";
import { about, api, body } from "../../api/client";
import { ProgressBar } from "../../controls/ProgressBar";
import { Waiting } from "../../controls/Spinner";
import { counted } from "../../wording";
import type { Picking } from "./flow";
import { isTaken } from "./picks";

export function Taking({ offer: { id }, rows }: Picking) {
  const total = rows.filter(isTaken).length;
  const { data } = useQuery({
    queryKey: ["import-progress", id],
    queryFn: () => body(api.GET("/api/library/imports/{id}", about(id))),
    enabled: total > 1,
    initialData: { done: 0, total },
    refetchInterval: 500,
  });
  if (total === 1) return <Waiting>Importing and scanning it…</Waiting>;
  const share = `${data.done.toLocaleString("en")} of ${counted(total, "skill")}`;
  return (
    <div className="space-y-2">
      <Waiting>{`Importing and scanning: ${share}`}</Waiting>
      <ProgressBar label="Imported" share={data.done / total} />
    </div>
  );
}
