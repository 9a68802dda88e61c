import { useEffect, useMemo } from "react";
import { Loaded } from "../../controls/Loaded";
import { Waiting } from "../../controls/Spinner";
import { useHosted } from "../../conversations/useHosted";
import { Column, Section } from "../../library/layout";
import { Header } from "../../shell/Header";
import { RunGraph } from "../../workflows/graph/RunGraph";
import { ReplayOutcome } from "../comparing/ReplayOutcome";
import { madeSomething, NO_REPLY, type Reply } from "../reply";
import { useReplies } from "../useReplies";
import { Attention } from "./Attention";
import { BackToRuns } from "./BackToRuns";
import { type Call, isUnderWay, type ListedRun, refreshRuns, useLog, useRun } from "./queries";
import { Results } from "./Results";
import { RunHeading } from "./RunHeading";
import { STATES } from "./states";
import { Timeline } from "./timeline/Timeline";

export function RunView({ id }: { id: string }) {
  const query = useRun(id);
  const run = query.data;
  return (
    <>
      <Header title="Run" news={run && STATES[run.status].name}>
        <BackToRuns />
      </Header>
      <Column isWide>
        <Loaded query={query}>{(loaded) => <Run run={loaded} />}</Loaded>
      </Column>
    </>
  );
}

function Run({ run }: { run: ListedRun }) {
  const { id } = run;
  const followed = useReplies(useMemo(() => [id], [id]))[id];
  const reply = followed?.reply ?? NO_REPLY;
  const log = useLog(run);
  const calls = useMemo(() => titled(log.data ?? [], reply.parts), [log.data, reply.parts]);
  // Until the last of the log is read, a call that is open there was not cut off.
  const asLogged = log.isPlaceholderData ? { ...run, ended_at: null } : run;
  // Figures and links to files are looked up in the conversation that is in view.
  const isHosted = useHosted(run.conversation);
  const hasJustEnded = Boolean(reply.ending) && isUnderWay(run);
  useEffect(() => void (hasJustEnded && refreshRuns()), [hasJustEnded]);
  return (
    <>
      <RunHeading run={run} hasReport={madeSomething(reply)} />
      {followed?.outOfTouch && <Waiting>Lost contact with Dabhand. Reconnecting…</Waiting>}
      {run.replay_of && !isUnderWay(run) && <ReplayOutcome run={id} />}
      {isHosted && <Attention run={run.replay_of ?? id} reply={reply} />}
      {isHosted && <Results run={run} reply={reply} />}
      {/* A graph that is narrow enough has the timeline beside it. */}
      <div className="flex flex-wrap gap-x-5 gap-y-7 *:min-w-0 *:grow *:last:grow-999 *:last:basis-xl">
        {reply.nodes && <RunGraph run={run} reply={reply} calls={calls} />}
        <Section title="Timeline">
          <Loaded query={log}>
            {() =>
              calls.length ? (
                <Timeline run={asLogged} calls={calls} isWorkflow={Boolean(reply.nodes)} />
              ) : (
                <p className="text-sm text-soft">
                  {isUnderWay(run) ? "No step has begun yet." : "It took no steps."}
                </p>
              )
            }
          </Loaded>
        </Section>
      </div>
    </>
  );
}

/** The log has a call's sentence only once it has ended. The events have one from the start. */
function titled(calls: Call[], parts: Reply["parts"]): Call[] {
  const titles = new Map(parts.map((part) => [part.id, part.kind === "step" && part.title]));
  return calls.map((call) => {
    const title = titles.get(call.id) || call.title;
    return title === call.title ? call : { ...call, title };
  });
}
