import type { ReactNode } from "react";

/** What a part of the view is for, beside its main action. */
export function Introduction({ text, children }: { text: string; children?: ReactNode }) {
  return (
    <div className="flex flex-wrap items-center gap-x-6 gap-y-3">
      <p className="flex-1 basis-72 text-sm/6 text-soft">{text}</p>
      {children}
    </div>
  );
}
