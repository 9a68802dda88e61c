import { Badge } from "../../controls/Badge";
import { revealed } from "../files/hidden";
import type { Entry } from "../queries";
import { StateBadges } from "../StateBadges";

type Props = { entry: Entry; isTicked: boolean; onToggle: (entry: Entry) => void };

export function ChoiceRow({ entry, isTicked, onToggle }: Props) {
  return (
    <li>
      <label className="flex cursor-pointer gap-3 px-4 py-2.5 text-sm">
        <input
          type="checkbox"
          aria-label={entry.name}
          checked={isTicked}
          onChange={() => onToggle(entry)}
          className="mt-0.5 size-4 shrink-0"
        />
        <span className="min-w-0 space-y-0.5">
          <span className="flex flex-wrap items-center gap-x-2 gap-y-1">
            <span className="font-medium">{revealed(entry.title)}</span>
            <StateBadges entry={entry} />
            {entry.gravest === "medium" && <Badge tone="caution">Some concern</Badge>}
          </span>
          <span className="line-clamp-2 text-soft">{revealed(entry.description)}</span>
        </span>
      </label>
    </li>
  );
}
