import type { ComponentProps, ReactNode } from "react";

export function Offers({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="space-y-2.5">
      <h2 className="px-1 text-xs font-medium text-soft">{title}</h2>
      {children}
    </section>
  );
}

type Props = ComponentProps<"button"> & { icon: ReactNode; name: string; text: string };

export function Offer({ icon, name, text, className = "", ...rest }: Props) {
  return (
    <button
      type="button"
      className={`card flex gap-3 p-3.5 text-left text-sm transition-colors enabled:hover:border-accent/60 disabled:opacity-60 ${className}`}
      {...rest}
    >
      <span className="mt-0.5 text-accent">{icon}</span>
      <span>
        <span className="block font-medium">{name}</span>
        <span className="mt-0.5 block text-[0.8125rem]/5 text-soft">{text}</span>
      </span>
    </button>
  );
}
