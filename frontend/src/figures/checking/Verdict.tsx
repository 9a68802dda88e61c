import { BadgeCheck, CircleHelp, Info, TriangleAlert } from "lucide-react";
import type { Schemas } from "../../api/client";
import { buttonClass } from "../../controls/Button";
import { links } from "../../shell/route";
import { figuresOf, isAltered, type Placed } from "../numbers";
import { Remarks } from "../Remarks";
import { NumberList } from "../trail/NumberList";
import { openTrailAlone } from "../trail/open";

type Verification = Schemas["Verification"];

export function Verdict({ name, verdict }: { name: string; verdict: Verification }) {
  const { known, message, conversation, traced = [], untraced = [], missing = [] } = verdict;
  const { Icon, tone, headline } = summaryOf(verdict);
  const figures = figuresOf(conversation ?? "", verdict);
  const lists: [string, Placed[]][] = [
    ["Changed or added", untraced.filter(isAltered)],
    ["Taken out", missing],
    ["Not traced when it was handed over", untraced.filter((number) => !isAltered(number))],
    ["Traced", traced],
  ];
  return (
    <section aria-label="Verdict" className="card shadow-xs">
      <div className="flex flex-wrap gap-3.5 p-4">
        <Icon className={`box-content size-5 rounded-xl p-3 ${tone}`} />
        <div className="flex-1 basis-48 space-y-0.5">
          <h3 className="font-semibold">{headline}</h3>
          <p className="text-sm">{name}</p>
          <p className="text-sm text-soft">{message}</p>
        </div>
        {conversation && (
          <a href={links.conversation(conversation)} className={buttonClass("plain")}>
            Its conversation
          </a>
        )}
      </div>
      <Remarks {...verdict} />
      {lists.map(
        ([title, numbers]) =>
          known &&
          numbers.length > 0 && (
            <section key={title} aria-label={title} className="space-y-2 border-t p-4">
              <h4 className="text-sm font-medium">{title}</h4>
              <NumberList
                numbers={numbers}
                onOpen={(number, opener) => openTrailAlone(figures, { number }, opener)}
              />
            </section>
          ),
      )}
    </section>
  );
}

function summaryOf({ known, untraced = [], missing = [] }: Verification) {
  if (!known) return { Icon: CircleHelp, tone: "bg-ink/6 text-soft", headline: "Not known here" };
  if (untraced.some(isAltered)) {
    const headline = "Not as it was handed over";
    return { Icon: TriangleAlert, tone: "bg-danger/10 text-danger", headline };
  }
  const headline = missing.length ? "Some figures were taken out" : "All as it was handed over";
  return untraced.length + missing.length > 0
    ? { Icon: Info, tone: "bg-caution/12 text-caution", headline }
    : { Icon: BadgeCheck, tone: "bg-accent/10 text-accent", headline };
}
