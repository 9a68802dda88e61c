import type { ReactNode } from "react";
import { Tab, Tabs } from "../../controls/Tabs";
import { Column } from "../../library/layout";
import { SchedulesView } from "../../schedules/SchedulesView";
import { Header } from "../../shell/Header";
import { links, useRoute } from "../../shell/route";
import { RunDiff } from "../comparing/RunDiff";
import { BackToRuns } from "./BackToRuns";
import { RunList } from "./RunList";
import { RunView } from "./RunView";

/** It is made anew at each change of address. */
export default function RunsView() {
  const { run, against, isSchedules } = useRoute();
  if (run && against)
    return (
      <Comparing>
        <RunDiff a={run} b={against} />
      </Comparing>
    );
  if (run) return <RunView id={run} />;
  return (
    <>
      <Header title="Runs" />
      <Column>
        <Tabs label="Runs">
          <Tab href={links.runs} isCurrent={!isSchedules}>
            Runs
          </Tab>
          <Tab href={links.schedules} isCurrent={Boolean(isSchedules)}>
            Schedules
          </Tab>
        </Tabs>
        {isSchedules ? <SchedulesView /> : <RunList />}
      </Column>
    </>
  );
}

function Comparing({ children }: { children: ReactNode }) {
  return (
    <>
      <Header title="Compare two runs">
        <BackToRuns />
      </Header>
      <Column>{children}</Column>
    </>
  );
}
