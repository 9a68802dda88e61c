import { Sentence } from "./Sentence";

export function Bullets({ of }: { of: string[] }) {
  return (
    <ul className="list-disc space-y-1 pl-5 text-sm marker:text-soft empty:hidden">
      {[...new Set(of)].map((line) => (
        <li key={line}>
          <Sentence>{line}</Sentence>
        </li>
      ))}
    </ul>
  );
}
