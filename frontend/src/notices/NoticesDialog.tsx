import { Bell } from "lucide-react";
import type { Schemas } from "../api/client";
import { Badge } from "../controls/Badge";
import { Button, buttonClass } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Loaded } from "../controls/Loaded";
import { When } from "../controls/When";
import { StateMark } from "../runs/history/states";
import { warnOfFailure } from "../shell/Notices";
import { closeOverlay, openOverlay } from "../shell/overlay";
import { links } from "../shell/route";
import { markRead, useNoticeList } from "./queries";
import { SavedFiles } from "./SavedFiles";

const NEXT_STEPS = {
  done: "See the run",
  failed: "See the run",
  review: "Review it",
  waiting: "Answer it",
};

/** It is there once there has been a notice. */
export function NoticesButton() {
  const { notices = [], unread = 0 } = useNoticeList().data ?? {};
  if (!notices.length) return null;
  const needsCare = notices.some((one) => !one.is_read && (one.outcome !== "done" || one.unsent));
  return (
    <button type="button" className="row" onClick={() => openOverlay({ name: "notices" })}>
      <Bell className="text-soft" /> <span className="flex-1">Notices</span>{" "}
      {unread > 0 && <Badge tone={needsCare ? "caution" : "good"}>{unread} new</Badge>}
    </button>
  );
}

export function NoticesDialog() {
  return (
    <Dialog title="Notices" onClose={closeOverlay}>
      <Loaded query={useNoticeList()}>
        {({ notices, unread, channels }) => (
          <>
            <div className="flex min-h-9 items-center gap-3">
              <p className="flex-1 text-sm text-soft">
                What your schedules have done.
                {channels.length > 0 && ` Each also goes by ${channels.join(" and ")}.`}
              </p>
              {unread > 0 && (
                <Button onClick={() => markRead().catch(warnOfFailure)}>Mark all as read</Button>
              )}
            </div>
            <ul className="divide-y border-t">
              {notices.map((notice) => (
                <Notice key={notice.id} notice={notice} />
              ))}
            </ul>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

function Notice({ notice }: { notice: Schemas["PostedNotice"] }) {
  const { id, outcome, subject, text, run, files, at, is_read, unsent } = notice;
  function leave() {
    markRead([id]).catch(warnOfFailure);
    closeOverlay();
  }
  return (
    <li aria-label={subject} className="flex gap-2.5 py-3.5 text-sm">
      <span aria-hidden className="mt-0.5">
        <StateMark state={outcome} />
      </span>
      <div className="min-w-0 flex-1 space-y-1.5">
        <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
          <h3 className="font-medium">{subject}</h3>
          {!is_read && <Badge tone="good">New</Badge>}
          <span className="ml-auto text-xs text-soft">
            <When at={at} />
          </span>
        </div>
        <p className="whitespace-pre-line text-soft">{text}</p>
        <SavedFiles paths={files} onOpen={leave} />
        {unsent && <p className="text-caution">{unsent}</p>}
        <a
          href={run ? links.run(run) : links.schedules}
          className={`${buttonClass("plain")} mt-1`}
          onClick={leave}
        >
          {run ? NEXT_STEPS[outcome] : "See the schedules"}
        </a>
      </div>
    </li>
  );
}
