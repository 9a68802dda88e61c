/** Small names and values, in a line. */
export function Measures({ of }: { of: [string, string][] }) {
  return (
    <dl className="flex flex-wrap gap-x-5 gap-y-1 text-xs">
      {of.map(([name, value]) => (
        <div key={name} className="flex gap-1.5">
          <dt className="text-soft">{name}</dt> <dd className="font-medium">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
