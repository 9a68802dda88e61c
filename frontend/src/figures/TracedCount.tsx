import { BadgeCheck, TriangleAlert } from "lucide-react";
import { counted } from "../wording";

type Props = { traced: number; of: number; hasCaveats?: boolean };

export function TracedCount({ traced, of, hasCaveats }: Props) {
  const isSound = traced === of && !hasCaveats;
  return (
    <span className={`flex items-center gap-1 ${isSound ? "text-accent" : "text-caution"}`}>
      {isSound ? <BadgeCheck /> : <TriangleAlert />}
      {traced.toLocaleString("en")} of {counted(of, "figure")} traced
    </span>
  );
}
