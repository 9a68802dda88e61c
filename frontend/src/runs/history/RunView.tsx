import { useEffect, useMemo } from "react";
import { Loaded } from "../../controls/Loaded";
import { useHosted } from "../../conversations/useHosted";
import { Column, Section } from "../../library/layout";
import { Header } from "../../shell/Header";
import { NO_REPLY } from "../reply";
import { useReplies } from "../useReplies";
import { Attention } from "./Attention";
import { BackToRuns } from "./BackToRuns";
import { isUnderWay, type ListedRun, refreshRuns, useLog, useRun } from "./queries";
import { Results } from "./Results";
import { RunHeading } from "./RunHeading";
import { STATES } from "./states";
import { Timeline } from "./timeline/Timeline";

export function RunView({ id }: { id: string }) {
  const query = useRun(id);
  const run = query.data;
  return (
    <>
      <Header title="Run" news={run && isUnderWay(run) ? STATES[run.status].name : undefined}>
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
  const reply = useReplies(useMemo(() => [id], [id]))[id]?.reply ?? NO_REPLY;
  const log = useLog(run);
  // Figures and links to files are looked up in the conversation that is in view.
  const isHosted = useHosted(run.conversation);
  const hasJustEnded = Boolean(reply.ending) && isUnderWay(run);
  useEffect(() => void (hasJustEnded && refreshRuns()), [hasJustEnded]);
  return (
    <>
      <RunHeading run={run} />
      {isHosted && <Attention run={id} reply={reply} />}
      {isHosted && <Results run={run} reply={reply} />}
      <Section title="Timeline">
        <Loaded query={log}>
          {(calls) =>
            calls.length ? (
              <Timeline run={run} calls={calls} />
            ) : (
              <p className="text-sm text-soft">
                {isUnderWay(run) ? "No step has begun yet." : "It took no steps."}
              </p>
            )
          }
        </Loaded>
      </Section>
    </>
  );
}
