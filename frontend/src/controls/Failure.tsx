import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";

/** What went wrong, if anything did. The children are what can be done about it. */
export function Failure({
  of,
  children,
}: {
  of: { message: string } | null;
  children?: ReactNode;
}) {
  if (!of) return null;
  return (
    <div role="alert" className="flex gap-2.5 rounded-xl bg-danger/8 p-3.5 text-sm">
      <CircleAlert className="mt-0.5 text-danger" />
      <div className="space-y-3">
        <p className="whitespace-pre-line">{of.message}</p>
        {children && <div className="flex flex-wrap gap-2">{children}</div>}
      </div>
    </div>
  );
}
