import { useMutation } from "@tanstack/react-query";
import { History, MessageCircle, RotateCw, Square } from "lucide-react";
import { about, api, body } from "../../api/client";
import { Button, buttonClass } from "../../controls/Button";
import { dateAndTime } from "../../controls/When";
import { showNewTurn, timeZone } from "../../conversations/queries";
import { UsedSkills } from "../../library/versions/UsedSkills";
import { warnOfFailure } from "../../shell/Notices";
import { links } from "../../shell/route";
import { duration } from "../../wording";
import { SaveAsWorkflow } from "../../workflows/saving/SaveAsWorkflow";
import { ReplayButton } from "../comparing/ReplayButton";
import { CompareButton } from "./CompareButton";
import { isUnderWay, type ListedRun, refreshRuns } from "./queries";
import { kindOf } from "./RunRow";
import { STATES, StateMark } from "./states";
import { useLength } from "./useLength";

type Props = { run: ListedRun; hasReport: boolean };

export function RunHeading({ run, hasReport }: Props) {
  const { name, colour } = STATES[run.status];
  const facts = [kindOf(run), dateAndTime(run.started_at), duration(useLength(run))];
  return (
    <div className="space-y-4">
      <div className="space-y-1.5">
        <h2 dir="auto" className="text-xl font-semibold tracking-tight">
          {run.title}
        </h2>
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-sm text-soft">
          <p role="status" className={`flex items-center gap-1.5 font-medium ${colour}`}>
            <span aria-hidden>
              <StateMark state={run.status} />
            </span>
            {name}
          </p>
          <p className="tabular-nums">{facts.join(" · ")}</p>
          <p className="contents *:ml-0 *:text-sm">
            {!isUnderWay(run) && <UsedSkills run={run.id} />}
          </p>
        </div>
      </div>
      <div className="flex flex-wrap gap-2">
        {isUnderWay(run) ? <Stop run={run} /> : <Afterwards run={run} hasReport={hasReport} />}
        {run.replay_of ? (
          <a href={links.run(run.replay_of)} className={buttonClass("quiet")}>
            <History /> Open the original run
          </a>
        ) : (
          <a
            href={links.conversation(run.conversation, run.message)}
            className={buttonClass("quiet")}
          >
            <MessageCircle /> Open the conversation
          </a>
        )}
      </div>
    </div>
  );
}

function Afterwards({ run, hasReport }: Props) {
  return (
    <>
      {["chat", "workflow"].includes(run.kind) && <RunAgain run={run} />}
      <ReplayButton run={run.id} />
      <CompareButton run={run} />
      {run.status === "done" && hasReport && <SaveAsWorkflow run={run.id} />}
    </>
  );
}

function Stop({ run }: { run: ListedRun }) {
  const stopping = useMutation({
    mutationFn: () => api.POST("/api/runs/{id}/stop", about(run.id)),
    onSuccess: refreshRuns,
    onError: warnOfFailure,
  });
  return (
    <Button busy={stopping.isPending} onClick={() => stopping.mutate()}>
      {!stopping.isPending && <Square />} Stop
    </Button>
  );
}

function RunAgain({ run }: { run: ListedRun }) {
  const starting = useMutation({
    async mutationFn() {
      const asking = { ...about(run.id), body: { time_zone: timeZone() } };
      const started = await body(api.POST("/api/runs/{id}/regenerate", asking));
      await showNewTurn(run.conversation);
      return started.run;
    },
    onError: warnOfFailure,
  });
  const start = () =>
    starting.mutate(undefined, { onSuccess: (id) => location.assign(links.run(id)) });
  return (
    <Button busy={starting.isPending} onClick={start}>
      {!starting.isPending && <RotateCw />} Run again
    </Button>
  );
}
