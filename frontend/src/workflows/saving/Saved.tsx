import { CircleCheck } from "lucide-react";
import { useState } from "react";
import type { Schemas } from "../../api/client";
import { Bullets } from "../../controls/Bullets";
import { buttonClass } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { Publish } from "../../library/proof/Publish";
import { Warnings } from "../../library/proof/Warnings";
import { scheduleLink } from "../../schedules/link";
import { links } from "../../shell/route";
import { RunNow } from "./RunNow";

type Props = { run: string; saved: Schemas["SavedWorkflow"]; onLeave: () => void };

export function Saved({ run, saved, onLeave }: Props) {
  const [isPublished, setPublished] = useState(false);
  const { title, key, check } = saved;
  const open = (
    <a href={links.skill(key)} className={buttonClass("plain")}>
      Open in the Library
    </a>
  );
  if (isPublished)
    return (
      <>
        <Good>{`“${title}” is published.`}</Good>
        <RunNow run={run} saved={saved} onStarted={onLeave}>
          <a href={scheduleLink({ skill: saved.name })} className={buttonClass("plain")}>
            Schedule it
          </a>
          {open}
        </RunNow>
      </>
    );
  if (!saved.reproduced)
    return (
      <>
        <Failure of={{ message: check }} />
        <Bullets of={saved.differences} />
        <p className="text-sm text-soft">
          “{title}” is kept as a draft. It cannot be published until it passes this check.
        </p>
        {open}
      </>
    );
  return (
    <>
      <Good>{`“${title}” is saved as a draft. ${check}`}</Good>
      <Warnings of={saved.warnings} />
      <p className="text-sm">Publish it to run it for another month, or on a schedule.</p>
      <Publish skill={key} digest={saved.digest} onPublished={() => setPublished(true)} />
      <div>{open}</div>
    </>
  );
}

function Good({ children }: { children: string }) {
  return (
    <p role="status" className="flex gap-2.5 rounded-xl bg-accent/10 p-3.5 text-sm">
      <CircleCheck className="mt-0.5 text-accent" />
      {children}
    </p>
  );
}
