import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { useDeferredValue, useMemo } from "react";
import { api, body } from "../../api/client";
import { Button } from "../../controls/Button";
import { Disclosure } from "../../controls/Disclosure";
import { Empty } from "../../controls/Empty";
import { Failure } from "../../controls/Failure";
import { Loaded } from "../../controls/Loaded";
import { Waiting } from "../../controls/Spinner";
import { useFirstFew } from "../../controls/useFirstFew";
import { groupedBy } from "../../grouping";
import { finder } from "../../searching";
import { useSettled } from "../../useSettled";
import { counted } from "../../wording";
import { WayIn } from "../importing/WayIn";
import { LibraryPage } from "../LibraryPage";
import { originInWords } from "../origins";
import { type Entry, useEntries } from "../queries";
import { isWaiting } from "../StateBadges";
import { AllOff } from "../Switches";
import { ChooseSeveral } from "../several/Several";
import { EntryRow } from "./EntryRow";
import { Filters } from "./Filters";
import { filtered, inOrder, UNSIFTED, useSifting } from "./sifting";

const GROUPS: Record<Entry["source"] | "waiting", string> = {
  waiting: "Waiting for your review",
  written: "Made here",
  imported: "Imported",
  folder: "Your own",
  attached: "In attached folders",
  learned: "Learned",
  bundled: "Included",
};
const MOST_RANKED = 200;

export function ListView() {
  const entries = useEntries();
  return (
    <LibraryPage>
      <WayIn />
      <Filters />
      <AllOff />
      <Loaded query={entries}>{(all) => <Sifted all={all} />}</Loaded>
    </LibraryPage>
  );
}

function Sifted({ all }: { all: Entry[] }) {
  const { typed, source, runtime, state } = useDeferredValue(useSifting());
  const among = useMemo(
    () => filtered(all, { source, runtime, state }),
    [all, source, runtime, state],
  );
  if (typed.trim()) return <Found among={among} typed={typed.trim()} />;
  if (!among.length) return <Nothing />;
  const groups = groupedBy(among, (one): string => (isWaiting(one) ? "waiting" : one.source));
  return Object.entries(GROUPS).map(([group, title]) => {
    const members = groups.get(group)?.toSorted((a, b) => +b.is_pinned - +a.is_pinned);
    return (
      members && <Group key={group} title={title} members={members} isMixed={group === "waiting"} />
    );
  });
}

function Found({ among, typed }: { among: Entry[]; typed: string }) {
  const find = useMemo(() => finder(among, textOf), [among]);
  const query = { q: useSettled(typed, 150), limit: MOST_RANKED };
  const ranking = useQuery({
    queryKey: ["skills", query],
    queryFn: ({ signal }) => body(api.GET("/api/skills", { params: { query }, signal })),
    placeholderData: keepPreviousData,
  });
  const ranked = ranking.data?.map(({ name }) => name) ?? [];
  const { found, related } = inOrder(among, ranked, find(typed), typed);
  if (!found.length && ranking.isFetching) return <Waiting>Searching…</Waiting>;
  return (
    <>
      <Failure of={ranking.error} />
      {found.length ? <Group title="Best matches" members={found} isMixed /> : <Nothing />}
      {related.length > 0 && (
        <Disclosure summary={counted(related.length, "related skill")}>
          <Group title="Related" members={related} isMixed />
        </Disclosure>
      )}
    </>
  );
}

function Nothing() {
  const text = "Try other words, make a skill of your own, or find one online and drop it here.";
  return (
    <Empty icon={SearchX} title="No skill matches" text={text}>
      <Button onClick={() => useSifting.setState(UNSIFTED)}>Show all skills</Button>
    </Empty>
  );
}

function Group({ title, members, isMixed }: { title: string; members: Entry[]; isMixed: boolean }) {
  const { shown, more } = useFirstFew(members, 25);
  const all = useEntries().data;
  const rivalOf = ({ shadowed_by }: Entry) =>
    shadowed_by ? all?.find(({ key }) => key === shadowed_by) : undefined;
  return (
    <section aria-label={title} className="space-y-2">
      <div className="flex items-baseline-last justify-between">
        <div className="flex gap-2 px-1 text-xs text-soft">
          <h2 className="font-medium">{title}</h2> {members.length.toLocaleString("en")}
        </div>
        <ChooseSeveral among={members.filter(({ source }) => source === "imported")} />
      </div>
      <ul className="card divide-y overflow-hidden">
        {shown.map((entry) => (
          <EntryRow key={entry.key} entry={entry} rival={rivalOf(entry)} isMixed={isMixed} />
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
