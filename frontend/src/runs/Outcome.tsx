import { ClipboardCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { Schemas } from "../api/client";
import { Failure } from "../controls/Failure";
import type { Ending } from "./reply";

/** How a run ended, unless it simply went well. The children are what can be done next. */
export function Outcome({ ending, children }: { ending: Ending; children?: ReactNode }) {
  if ("message" in ending) return <Failure of={ending}>{children}</Failure>;
  if (ending.status === "cancelled") return <p className="text-sm text-soft">Stopped.</p>;
  return ending.status === "review" && <Review items={ending.review}>{children}</Review>;
}

function Review({ items, children }: { items: Schemas["ReviewItem"][]; children: ReactNode }) {
  const reasons = [...new Set(items.map(({ reason }) => reason))];
  const filesWith = (reason: string) =>
    items.filter((item) => item.reason === reason).map(({ file }) => file);
  return (
    <section aria-label="Needs your review" className="card space-y-3 p-5 text-sm/6">
      <h2 className="flex items-center gap-2.5 text-base font-semibold">
        <ClipboardCheck className="size-5 text-caution" /> Needs your review
      </h2>
      <ul className="divide-y border-y">
        {reasons.map((reason) => (
          <li key={reason} className="py-2.5">
            <p className="font-medium">{filesWith(reason).join(", ")}</p>
            <p className="text-soft">{reason}</p>
          </li>
        ))}
      </ul>
      <p>
        Open the attached files to replace or remove each one, then run again. Or leave one out: say
        so in a message, or under “More options” in the form.
      </p>
      {children && <div className="flex flex-wrap gap-2">{children}</div>}
    </section>
  );
}
