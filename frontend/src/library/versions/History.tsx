import { History as HistoryIcon } from "lucide-react";
import { useRef, useState } from "react";
import { Empty } from "../../controls/Empty";
import { useFirstFew } from "../../controls/useFirstFew";
import { type ImportedSkill, isImported, type Skill } from "../queries";
import { Comparison } from "./Comparison";
import { type Saved, VersionRow } from "./VersionRow";

/** A skill's versions, what differs between any two, and the way back to one. */
export function History({ skill }: { skill: Skill }) {
  if (isImported(skill)) return <Versions skill={skill} />;
  const text = "The Library keeps a version each time that you save. Edit it to begin with a copy.";
  return <Empty icon={HistoryIcon} title="No versions are kept of this one" text={text} />;
}

function Versions({ skill }: { skill: ImportedSkill }) {
  const versions = skill.imported.versions.toSorted((one, other) => other.number - one.number);
  const numbers = versions.map(({ number }) => number);
  const { shown, more } = useFirstFew(versions, 8);
  const [picked, pick] = useState<{ since?: number; version?: number }>({});
  const { since = before(versions, 0), version = numbers[0] } = picked;
  const comparison = useRef<HTMLElement>(null);

  function compare(at: number) {
    pick({ since: before(versions, at), version: numbers[at] });
    comparison.current?.focus();
  }

  const chooser = (label: string, side: keyof typeof picked, value: number) => (
    <select
      aria-label={label}
      className="input w-auto"
      value={value}
      onChange={({ target }) => pick({ since, version, [side]: Number(target.value) })}
    >
      {numbers.map((number) => (
        <option key={number} value={number}>
          Version {number}
        </option>
      ))}
    </select>
  );
  return (
    <>
      <div>
        <ol aria-label="Versions" className="card divide-y">
          {shown.map((saved, at) => (
            <VersionRow
              key={saved.number}
              skill={skill}
              saved={saved}
              onCompare={numbers[at + 1] ? () => compare(at) : undefined}
            />
          ))}
        </ol>
        {more}
      </div>
      {since && version && (
        <section
          ref={comparison}
          tabIndex={-1}
          aria-label="Changes"
          className="space-y-3 outline-none"
        >
          <div className="flex flex-wrap items-center gap-2 text-sm">
            <h2 className="text-base font-semibold max-sm:w-full">What changed from</h2>
            {chooser("From", "since", since)} to {chooser("To", "version", version)}
          </div>
          <Comparison skill={skill.key} since={since} version={version} />
        </section>
      )}
    </>
  );
}

/** A published version differs from its draft only in its number, so it is set against the last. */
function before(newestFirst: Saved[], at: number): number | undefined {
  const [saved, ...earlier] = newestFirst.slice(at);
  const published = saved?.approved_at ? earlier.find((one) => one.approved_at) : undefined;
  return (published ?? earlier[0])?.number;
}
