/** Names beside their values. One with no value is left out. */
export function Facts({ of }: { of: Record<string, string | null | undefined> }) {
  return (
    <dl className="divide-y rounded-xl border px-4 text-sm">
      {Object.entries(of).map(
        ([name, value]) =>
          value && (
            <div key={name} className="flex gap-4 py-2.5">
              <dt className="w-20 shrink-0 text-soft">{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
