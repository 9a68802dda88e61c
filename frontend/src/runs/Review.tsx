import { ClipboardCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Schemas } from "../api/client";

type Props = {
  items: Schemas["ReviewItem"][];
  canLeaveOut: boolean;
  /** What can be done next, given the files that are ticked. Only the latest reply has any. */
  moves?: (leftOut: string[]) => ReactNode;
};

export function Review({ items, canLeaveOut, moves }: Props) {
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const reasons = [...new Set(items.map(({ reason }) => reason))];
  const filesWith = (reason: string) =>
    items.filter((item) => item.reason === reason).map(({ file }) => file);
  const tick = (file: string, isTicked: boolean) =>
    setLeftOut([...leftOut.filter((other) => other !== file), ...(isTicked ? [file] : [])]);
  return (
    <section aria-label="Needs your review" className="card space-y-3 p-5 text-sm/6">
      <h2 className="flex items-center gap-2.5 text-base font-semibold">
        <ClipboardCheck className="size-5 text-caution" /> Needs your review
      </h2>
      <ul className="divide-y border-y">
        {reasons.map((reason) => (
          <li key={reason} className="py-2.5">
            <p>{reason}</p>
            <div className="flex flex-wrap gap-x-5 text-soft">
              {(canLeaveOut ? filesWith(reason) : []).map((file) => (
                <label key={file} className="flex items-center gap-2 py-0.5">
                  <input
                    type="checkbox"
                    className="size-4 shrink-0 accent-accent"
                    checked={leftOut.includes(file)}
                    onChange={({ target }) => tick(file, target.checked)}
                  />
                  Leave out {file}
                </label>
              ))}
            </div>
          </li>
        ))}
      </ul>
      {moves && (
        <>
          <p>
            Open the attached files to replace or remove one
            {canLeaveOut && ", or tick what to leave out"}. Then run it again.
          </p>
          <div className="flex flex-wrap gap-2">{moves(leftOut)}</div>
        </>
      )}
    </section>
  );
}
