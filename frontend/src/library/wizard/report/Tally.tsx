import { CircleAlert, CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Spinner } from "../../../controls/Spinner";
import { counted } from "../../../wording";
import { type PartId, showPart } from "./parts";
import { type Reading, useReadings } from "./queries";
import type { Recipe } from "./recipe";

type Props = { conversation: string; recipe: Recipe; hasSamples: boolean };

const CAUTION = <CircleAlert className="text-caution" />;

/** It stays in view, since what a click brings about lies further down the page. */
export function Tally({ conversation, recipe, hasSamples }: Props) {
  const { totals, groups, checks } = recipe;
  const charts = groups.filter(({ chart }) => chart !== "none");
  return (
    <nav
      aria-label="The report so far"
      className="sticky bottom-0 -mx-4 flex flex-wrap justify-center border-t bg-page py-1 text-sm"
    >
      {hasSamples && <Verdict conversation={conversation} recipe={recipe} />}
      <Jump to="totals" mark={!totals.length && CAUTION} text={counted(totals.length, "total")} />
      <Jump to="groups" text={counted(charts.length, "chart")} />
      <Jump to="checks" text={counted(checks.length, "check")} />
    </nav>
  );
}

function Jump({ to, mark, text }: { to: PartId; mark?: ReactNode; text: string }) {
  return (
    <button
      type="button"
      onClick={() => showPart(to)}
      className="flex h-9 items-center gap-1.5 rounded-xl px-1.5 font-medium hover:bg-ink/5 sm:px-3"
    >
      {mark} {text}
    </button>
  );
}

function Verdict({ conversation, recipe }: Omit<Props, "hasSamples">) {
  const { data, isFetching } = useReadings(conversation, recipe);
  const isAmiss = ({ problem, values = {} }: Reading) =>
    problem ||
    recipe.values.some(({ id, required }) => (values[id] ? values[id].problem : required));
  if (isFetching) return <Jump to="readings" mark={<Spinner />} text="Reading…" />;
  if (!data) return <Jump to="readings" mark={CAUTION} text="Not read" />;
  const all = data.samples.length;
  const read = all - data.samples.filter(isAmiss).length;
  const mark = read < all ? CAUTION : <CircleCheck className="text-accent" />;
  return <Jump to="readings" mark={mark} text={`${read} of ${counted(all, "sample")} read`} />;
}
