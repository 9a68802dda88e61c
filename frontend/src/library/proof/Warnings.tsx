import { Caution } from "../../controls/Caution";
import { Sentence } from "../../controls/Sentence";

export function Warnings({ of = [] }: { of?: string[] }) {
  if (!of.length) return null;
  return (
    <Caution>
      {[...new Set(of)].map((warning) => (
        <p key={warning}>
          <Sentence>{warning}</Sentence>
        </p>
      ))}
    </Caution>
  );
}
