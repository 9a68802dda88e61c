import { ChartGantt, RefreshCw, Signpost } from "lucide-react";
import type { RefObject } from "react";
import { buttonClass, IconButton, IconLink } from "../controls/Button";
import { UsedSkills } from "../library/versions/UsedSkills";
import { madeSomething, NO_REPLY } from "../runs/reply";
import { Usage } from "../runs/Usage";
import { ScheduleRun } from "../schedules/WaysIn";
import { openOverlay } from "../shell/overlay";
import { links } from "../shell/route";
import { SaveAsWorkflow } from "../workflows/saving/SaveAsWorkflow";
import { CopyButton } from "./CopyButton";
import { isUnderWay, wordsOf } from "./turns";
import { useCanStartRun, useTurn } from "./useChatRuntime";
import { useRegenerate } from "./useRerun";
import { Versions } from "./Versions";

/** The row under a reply. It keeps its height meanwhile, so that nothing jumps at the end. */
export function ReplyActions({ drawn }: { drawn: RefObject<HTMLElement | null> }) {
  const turn = useTurn();
  const canStart = useCanStartRun();
  const regenerate = useRegenerate();
  const ending = turn.followed?.reply.ending;
  const hasSteps = turn.followed?.reply.parts.some(({ kind }) => kind === "step");
  const hasReport = hasSteps && madeSomething(turn.followed?.reply ?? NO_REPLY);
  const text = wordsOf(turn);
  return (
    <div className="mt-1 mb-2 -ml-2.5 flex min-h-9 flex-wrap items-center">
      {isUnderWay(turn) && turn.run && turn.followed?.reply.nodes && (
        <a href={links.run(turn.run)} className={buttonClass("quiet")}>
          <ChartGantt /> Follow it on its graph
        </a>
      )}
      {!isUnderWay(turn) && (
        <>
          <Versions />
          {text && <CopyButton content={() => ({ text, html: htmlOf(drawn.current) })} />}
          <IconButton
            icon={RefreshCw}
            label="Regenerate"
            disabled={!canStart}
            onClick={() => turn.run && regenerate(turn.run)}
          />
          <IconButton
            icon={Signpost}
            label="Which skill, and why"
            onClick={() => turn.run && openOverlay({ name: "skill-choice", run: turn.run })}
          />
          {turn.run && (
            <IconLink icon={ChartGantt} label="Timeline of this run" href={links.run(turn.run)} />
          )}
          {ending?.status === "done" && turn.run && hasSteps && <ScheduleRun run={turn.run} />}
          {ending?.status === "done" && turn.run && hasReport && (
            <SaveAsWorkflow run={turn.run} look="quiet" />
          )}
          {ending && turn.run && hasSteps && <UsedSkills run={turn.run} />}
          <span className="ml-2">{ending && <Usage ending={ending} />}</span>
        </>
      )}
    </div>
  );
}

/** Its passages as they are drawn, less what works only on this page. */
function htmlOf(reply: HTMLElement | null): string {
  const copy = document.createElement("div");
  for (const passage of reply?.querySelectorAll(".markdown") ?? [])
    copy.append(passage.cloneNode(true));
  for (const control of copy.querySelectorAll("button, svg, img, a[href^='/']")) {
    control.replaceWith(control.textContent);
  }
  return copy.innerHTML;
}
