import { Bullets } from "../../controls/Bullets";
import { useFirstFew } from "../../controls/useFirstFew";
import { counted } from "../../wording";
import { Section } from "../layout";
import { EntryRow } from "../list/EntryRow";
import { useEntries } from "../queries";
import { isWaiting } from "../StateBadges";
import { ChooseSeveral } from "../several/Several";
import type { Outcome } from "./flow";
import { Refusals } from "./Refusals";

export function Result({ imported, refused, skipped, notes }: Outcome) {
  const names = new Set(imported.map(({ name }) => name));
  const entries = useEntries().data?.filter((one) => one.origin && names.has(one.name));
  const { shown, more } = useFirstFew(entries ?? [], 50);
  const unchanged = imported.filter((one) => one.is_unchanged).length;
  const fresh = imported.length - unchanged;
  const sentences = [
    entries?.some(isWaiting) && "Open a skill to review it. Until you approve it, it is not used.",
    unchanged && `The Library had ${counted(unchanged, "skill")} already, exactly the same.`,
    skipped.length && `You skipped ${counted(skipped.length, "skill")}.`,
  ];
  return (
    <Section
      title={fresh ? `Imported ${counted(fresh, "skill")}` : "Nothing new was imported"}
      text={sentences.filter(Boolean).join(" ")}
    >
      <Bullets of={notes} />
      <Refusals refused={refused} startsOpen />
      <div className="flex justify-end empty:hidden">
        <ChooseSeveral among={entries ?? []} />
      </div>
      <ul className="card divide-y overflow-hidden empty:hidden">
        {shown.map((entry) => (
          <EntryRow key={entry.key} entry={entry} />
        ))}
      </ul>
      {more}
    </Section>
  );
}
