import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

export function Caution({ children }: { children: ReactNode }) {
  return (
    <div className="flex gap-2.5 rounded-xl bg-caution/10 p-3.5 text-sm">
      <TriangleAlert className="mt-0.5 text-caution" />
      <div className="min-w-0 space-y-2">{children}</div>
    </div>
  );
}
