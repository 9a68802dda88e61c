import { CircleCheck, GitCompareArrows } from "lucide-react";
import type { ReactNode } from "react";

/** Whether two runs came out the same. */
export function Verdict({ isSame, children }: { isSame: boolean; children: ReactNode }) {
  const Icon = isSame ? CircleCheck : GitCompareArrows;
  return (
    <div
      className={`flex gap-2.5 rounded-xl p-3.5 text-sm ${isSame ? "bg-accent/10" : "bg-caution/10"}`}
    >
      <Icon className={`mt-0.5 ${isSame ? "text-accent" : "text-caution"}`} />
      <div className="min-w-0 space-y-2">{children}</div>
    </div>
  );
}
