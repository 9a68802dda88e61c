import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

type Props = { icon: LucideIcon; title: string; text: string; children?: ReactNode };

/** A view with nothing in it yet. The children are the next step. */
export function Empty({ icon: Icon, title, text, children }: Props) {
  return (
    <div className="mx-auto grid max-w-sm justify-items-center gap-3 py-[8vh] text-center">
      <Icon className="box-content size-6 rounded-2xl bg-accent/10 p-3.5 text-accent" />
      <h2 className="text-lg font-semibold">{title}</h2>
      <p className="text-sm/6 text-soft">{text}</p>
      {children}
    </div>
  );
}
