import { useQuery } from "@tanstack/react-query";
import { ProgressBar } from "../../controls/ProgressBar";
import { Waiting } from "../../controls/Spinner";
import { counted } from "../../wording";
import { type Picking, progressOf } from "./flow";
import { isTaken } from "./picks";

export function Taking({ offer, rows }: Picking) {
  const total = rows.filter(isTaken).length;
  const { data } = useQuery({
    queryKey: ["import-progress", offer.id],
    queryFn: () => progressOf(offer),
    enabled: total > 1,
    refetchInterval: 500,
  });
  if (total === 1) return <Waiting>Importing and scanning it…</Waiting>;
  const done = data?.done ?? 0;
  const share = `${done.toLocaleString("en")} of ${counted(total, "skill")}`;
  return (
    <div className="space-y-2">
      <Waiting>{`Importing and scanning: ${share}`}</Waiting>
      <ProgressBar label="Imported" share={done / total} />
    </div>
  );
}
