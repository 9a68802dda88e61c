import { SearchX } from "lucide-react";
import { useDeferredValue, useMemo } from "react";
import { create } from "zustand";
import { Empty } from "../../controls/Empty";
import { Loaded } from "../../controls/Loaded";
import { TextInput } from "../../controls/TextInput";
import { useFirstFew } from "../../controls/useFirstFew";
import { groupedBy } from "../../grouping";
import { finder } from "../../searching";
import { Header } from "../../shell/Header";
import { SandboxBanner } from "../../status/SandboxBanner";
import { WayIn } from "../importing/WayIn";
import { Column } from "../layout";
import { originInWords } from "../origins";
import { type Entry, useEntries } from "../queries";
import { isWaiting } from "../StateBadges";
import { ChooseSeveral } from "../several/Several";
import { EntryRow } from "./EntryRow";

const GROUPS = {
  waiting: "Waiting for your review",
  imported: "Imported",
  folder: "Your own",
  bundled: "Included",
};

/** It outlasts a visit to a skill, so that the next result can be opened. */
const useTyped = create(() => "");

export function ListView() {
  return (
    <>
      <Header title="Library" />
      <SandboxBanner />
      <Column>
        <WayIn />
        <TextInput
          type="search"
          aria-label="Search skills"
          placeholder="Search skills"
          value={useTyped()}
          onText={(text) => useTyped.setState(text, true)}
        />
        <Loaded query={useEntries()}>{(all) => <Groups all={all} />}</Loaded>
      </Column>
    </>
  );
}

function Groups({ all }: { all: Entry[] }) {
  const typed = useDeferredValue(useTyped());
  const find = useMemo(() => finder(all, textOf), [all]);
  const groups = groupedBy(find(typed), (one): string => (isWaiting(one) ? "waiting" : one.source));
  if (!groups.size) {
    const text = "Try other words, or find one online and drop it here.";
    return <Empty icon={SearchX} title="No skill matches" text={text} />;
  }
  return Object.entries(GROUPS).map(([group, title]) => {
    const members = groups.get(group);
    return members && <Group key={group} title={title} members={members} />;
  });
}

function Group({ title, members }: { title: string; members: Entry[] }) {
  const { shown, more } = useFirstFew(members, 25);
  return (
    <section aria-label={title} className="space-y-2">
      <div className="flex items-baseline-last justify-between">
        <h2 className="px-1 text-xs font-medium text-soft">{title}</h2>
        <ChooseSeveral among={members.filter(({ source }) => source === "imported")} />
      </div>
      <ul className="card divide-y overflow-hidden">
        {shown.map((entry) => (
          <EntryRow key={entry.key} entry={entry} />
        ))}
      </ul>
      {more}
    </section>
  );
}

function textOf(entry: Entry): string {
  const { name, original_name, title, description } = entry;
  return [name, original_name, title, description, originInWords(entry)].join(" ");
}
