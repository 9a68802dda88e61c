import { CircleAlert, CircleCheck, X } from "lucide-react";
import { create } from "zustand";
import { IconButton } from "../controls/Button";

type Notice = { text: string; isProblem: boolean };

const GOOD_NEWS_MS = 6000;
const useNotices = create(() => ({ notices: [] as Notice[] }));

function dismiss(text: string) {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((one) => one.text !== text) }));
}

function post(notice: Notice) {
  dismiss(notice.text);
  useNotices.setState(({ notices }) => ({ notices: [...notices, notice] }));
}

export function announce(text: string) {
  post({ text, isProblem: false });
  setTimeout(() => dismiss(text), GOOD_NEWS_MS);
}

/** It stays until dismissed: a file that silently failed to arrive would falsify a report. */
export function warn(text: string) {
  post({ text, isProblem: true });
}

/** For work that has no dialog to show its failure in. */
export const warnOfFailure = (error: Error) => warn(error.message);

export function Notices() {
  const { notices } = useNotices();
  return (
    <div
      aria-live="polite"
      className="pointer-events-none fixed inset-x-3 top-14 z-20 flex flex-col items-end gap-2"
    >
      {notices.map(({ text, isProblem }) => (
        <div
          key={text}
          role={isProblem ? "alert" : undefined}
          className="card pointer-events-auto flex max-w-md items-center gap-2.5 py-1.5 pr-1.5 pl-4 text-sm shadow-lg"
        >
          {isProblem ? (
            <CircleAlert className="text-danger" />
          ) : (
            <CircleCheck className="text-accent" />
          )}
          <p className="py-1.5">{text}</p>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(text)} />
        </div>
      ))}
    </div>
  );
}
