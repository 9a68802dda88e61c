import { GitCompareArrows, History } from "lucide-react";
import { useState } from "react";
import { Button, buttonClass } from "../../controls/Button";
import { Empty } from "../../controls/Empty";
import { Failure } from "../../controls/Failure";
import { Loaded } from "../../controls/Loaded";
import { timeOfDay } from "../../controls/When";
import { nameOfDay } from "../../conversations/list/days";
import { groupedBy } from "../../grouping";
import { links } from "../../shell/route";
import { ReplayNote } from "../comparing/ReplayNote";
import { comparing } from "./CompareButton";
import { type ListedRun, useRuns } from "./queries";
import { clearFilters, RunFilters, useSearch } from "./RunFilters";
import { RunRow } from "./RunRow";

export function RunList() {
  const search = useSearch();
  const runs = useRuns(search);
  const [ticked, setTicked] = useState<ListedRun[]>([]);
  const isNarrowed = Object.keys(search).length > 0;
  if (runs.data?.length === 0 && !isNarrowed && !runs.isPlaceholderData) return <NoRuns />;
  return (
    <div className="space-y-5">
      <RunFilters />
      <Loaded query={runs}>
        {(all) => (all.length ? <Days {...{ all, ticked, setTicked }} /> : <NoMatch />)}
      </Loaded>
      {runs.isFetchNextPageError && <Failure of={runs.error} />}
      {runs.hasNextPage && (
        <div className="grid">
          <Button look="quiet" busy={runs.isFetchingNextPage} onClick={() => runs.fetchNextPage()}>
            Show older runs
          </Button>
        </div>
      )}
      {ticked.length > 0 && <Ticked ticked={ticked} onClear={() => setTicked([])} />}
    </div>
  );
}

type Props = { all: ListedRun[]; ticked: ListedRun[]; setTicked: (runs: ListedRun[]) => void };

function Days({ all, ticked, setTicked }: Props) {
  const now = new Date();
  const days = groupedBy(all, (run) => nameOfDay(new Date(run.started_at), now));
  return [...days].map(([day, runs]) => (
    <section key={day} aria-label={day}>
      <h2 className="px-1 pb-2 text-xs font-medium text-soft">{day}</h2>
      <ul className="card divide-y overflow-hidden">
        {runs.map((run) => {
          const others = ticked.filter(({ id }) => id !== run.id);
          const isTicked = others.length < ticked.length;
          const time = timeOfDay(run.started_at);
          const note = run.replay_of && run.status === "done" && <ReplayNote run={run.id} />;
          return (
            <li key={run.id} className="flex hover:bg-ink/3 has-checked:bg-accent/6">
              <label title="Tick two to compare them" className="cursor-pointer px-4 pt-3.5">
                <input
                  type="checkbox"
                  aria-label={`Compare ${run.title}, ${time}`}
                  className="block size-4 cursor-pointer"
                  checked={isTicked}
                  onChange={() => setTicked(isTicked ? others : [...others.slice(-1), run])}
                />
              </label>
              <RunRow run={run} href={links.run(run.id)} when={time} note={note} />
            </li>
          );
        })}
      </ul>
    </section>
  ));
}

function Ticked({ ticked: [a, b], onClear }: { ticked: ListedRun[]; onClear: () => void }) {
  return (
    <div className="card border-accent sticky bottom-4 flex items-center gap-2 py-2 pr-2 pl-4 shadow-lg">
      <p role="status" className="flex-1 text-sm">
        {b ? "Two runs are ticked." : "Tick one more to compare."}
      </p>
      <Button look="quiet" onClick={onClear}>
        Clear
      </Button>
      {a && b && (
        <a href={comparing(a, b)} className={buttonClass("primary")}>
          <GitCompareArrows /> Compare
        </a>
      )}
    </div>
  );
}

function NoRuns() {
  const text = "Each request and each workflow is a run. You will find them here, step by step.";
  return (
    <Empty icon={History} title="Nothing has run yet" text={text}>
      <a href={links.newChat} className={buttonClass("primary")}>
        Start a conversation
      </a>
    </Empty>
  );
}

function NoMatch() {
  return (
    <Empty icon={History} title="No run matches" text="Try other words, or any state and kind.">
      <Button onClick={clearFilters}>Show all runs</Button>
    </Empty>
  );
}
