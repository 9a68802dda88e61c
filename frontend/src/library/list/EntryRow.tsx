import { ChevronRight } from "lucide-react";
import { links } from "../../shell/route";
import { originInWords } from "../origins";
import type { Entry } from "../queries";
import { StateBadges } from "../StateBadges";

export function EntryRow({ entry }: { entry: Entry }) {
  const { key, name, title, description, origin } = entry;
  return (
    <li aria-label={name}>
      <a
        href={links.skill(key)}
        className="flex items-center gap-3 px-4 py-3 text-sm -outline-offset-2 hover:bg-ink/3"
      >
        <div className="min-w-0 flex-1 space-y-1">
          <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
            <span className="truncate font-medium">{title}</span>
            <StateBadges entry={entry} />
          </p>
          <p className="line-clamp-2 text-soft">{description}</p>
          <p className="truncate text-xs text-soft">
            /{name}
            {origin && ` · ${originInWords(entry)}`}
          </p>
        </div>
        <ChevronRight className="text-soft" />
      </a>
    </li>
  );
}
