import { changesIn } from "../customise/settings";
import type { Blueprint } from "../queries";

export function Summary({ label, blueprint }: { label: string; blueprint: Blueprint }) {
  const { title, purpose, customisation } = blueprint;
  const steps = customisation ? changesIn(customisation) : blueprint.steps;
  if (!title && !purpose) return null;
  return (
    <section
      aria-label={label}
      className="space-y-2 rounded-2xl bg-panel p-4 text-sm/6 wrap-anywhere"
    >
      <p className="text-xs font-medium text-soft">{label}</p>
      <h3 className="text-base font-semibold">{title}</h3>
      <p>{purpose}</p>
      <ol className="list-decimal space-y-1 pl-5 whitespace-pre-line marker:text-soft empty:hidden">
        {[...new Set(steps)].filter(Boolean).map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
    </section>
  );
}
