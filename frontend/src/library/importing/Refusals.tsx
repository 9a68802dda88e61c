import type { Schemas } from "../../api/client";
import { Sentence } from "../../controls/Sentence";
import { useFirstFew } from "../../controls/useFirstFew";
import { Fold } from "../layout";

type Props = { refused: Schemas["Refused"][]; startsOpen: boolean };

export function Refusals({ refused, startsOpen }: Props) {
  const { shown, more } = useFirstFew(refused, 10);
  if (!refused.length) return null;
  return (
    <div className="rounded-xl bg-caution/10">
      <Fold
        title={`${refused.length.toLocaleString("en")} could not be imported`}
        startsOpen={startsOpen}
      >
        <ul className="space-y-2.5">
          {shown.map(({ path, reason }) => (
            <li key={path + reason}>
              <p className="text-xs/5 text-soft">{path}</p>
              <p>
                <Sentence>{reason}</Sentence>
              </p>
            </li>
          ))}
        </ul>
        {more}
      </Fold>
    </div>
  );
}
