import { memo } from "react";
import { links } from "../../shell/route";
import { originInWords, RUNTIMES, SOURCES } from "../origins";
import type { Entry } from "../queries";
import { StateBadges } from "../StateBadges";
import { Switches } from "../Switches";
import { usageInWords } from "../usage";

type Props = {
  entry: Entry;
  /** The skill that is used in its place. */
  rival?: Entry;
  /** The list's heading does not say where it is from. */
  isMixed?: boolean;
};

export const EntryRow = memo(function EntryRow({ entry, rival, isMixed }: Props) {
  const { key, name, title, description, origin, runtime_type } = entry;
  const facts = [
    `/${name}`,
    (origin || isMixed) && originInWords(entry),
    runtime_type && runtime_type !== "prompt" && RUNTIMES[runtime_type],
    usageInWords(entry),
  ];
  return (
    <li aria-label={name} className="flex items-center pr-2 hover:bg-ink/3">
      <a
        href={links.skill(key)}
        className="min-w-0 flex-1 space-y-1 py-3 pr-2 pl-4 text-sm -outline-offset-2"
      >
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <span className="truncate font-medium">{title}</span>
          <StateBadges entry={entry} />
        </p>
        <p className="line-clamp-2 text-soft">{description}</p>
        {rival && (
          <p className="text-xs">
            Another of this name is used in its place: {rival.title} ({SOURCES[rival.source]}).
          </p>
        )}
        <p className="line-clamp-2 text-xs text-soft">{facts.filter(Boolean).join(" · ")}</p>
      </a>
      <Switches entry={entry} isBrief />
    </li>
  );
});
