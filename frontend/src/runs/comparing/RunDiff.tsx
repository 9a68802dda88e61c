import { ArrowLeftRight } from "lucide-react";
import { Bullets } from "../../controls/Bullets";
import { buttonClass } from "../../controls/Button";
import { Loaded } from "../../controls/Loaded";
import { Fold, Section } from "../../library/layout";
import { links } from "../../shell/route";
import { counted } from "../../wording";
import { type ListedRun, useRun } from "../history/queries";
import { RunRow } from "../history/RunRow";
import { Changes, valueRow } from "./Changes";
import { FigureChanges } from "./FigureChanges";
import { type Diff, useDiff, type ValueChange } from "./queries";
import { Verdict } from "./Verdict";

const MOST_OF_A_STEP = 10;
const BECAME = {
  changed: "is different",
  gone: "is only in the first run",
  added: "is only in the second run",
};

export function RunDiff({ a, b }: { a: string; b: string }) {
  const [first, second, query] = [useRun(a), useRun(b), useDiff(a, b)];
  return (
    <Loaded query={first}>
      {(one) => (
        <Loaded query={second}>
          {(other) => (
            <>
              <Pair runs={[one, other]} />
              <Loaded query={query}>{(diff) => <Found diff={diff} runs={[one, other]} />}</Loaded>
            </>
          )}
        </Loaded>
      )}
    </Loaded>
  );
}

type Runs = [ListedRun, ListedRun];

function Pair({ runs: [first, second] }: { runs: Runs }) {
  return (
    <div className="space-y-1">
      <dl className="divide-y overflow-hidden rounded-xl border">
        {Object.entries({ First: first, Second: second }).map(([name, run]) => (
          <div key={name} className="flex pl-4 hover:bg-ink/3">
            <dt className="w-16 shrink-0 py-3 text-sm text-soft">{name}</dt>
            <dd className="flex min-w-0 flex-1">
              <RunRow run={run} href={links.run(run.id)} />
            </dd>
          </div>
        ))}
      </dl>
      <a href={links.runDiff(second.id, first.id)} className={buttonClass("quiet")}>
        <ArrowLeftRight /> Swap them
      </a>
    </div>
  );
}

function Found({ diff, runs: [first, second] }: { diff: Diff; runs: Runs }) {
  const { first_difference: step, figures, same_figures: same } = diff;
  if (diff.same) {
    return (
      <Verdict isSame>
        <p>The runs are the same, in every step, figure and file.</p>
      </Verdict>
    );
  }
  const unchanged = `${counted(same, "figure")} did not change.`;
  return (
    <>
      <Section title="Where they part" text={step?.sentence ?? "Every step went the same way."}>
        <div className="card divide-y empty:hidden">
          <Values
            title="What that step was given"
            of={step?.arguments}
            most={MOST_OF_A_STEP}
            startsOpen
          />
          <Values
            title="What that step gave"
            of={step?.result}
            most={MOST_OF_A_STEP}
            startsOpen={!figures.length}
          />
        </div>
      </Section>
      {figures.length > 0 ? (
        <Section
          title="Figures"
          text={`${counted(figures.length, "figure")} changed. ${same ? unchanged : ""} Press one to see where it came from.`}
        >
          <FigureChanges of={figures} conversations={[first.conversation, second.conversation]} />
        </Section>
      ) : (
        same > 0 && (
          <Section title="Figures">
            <Verdict isSame>
              <p>No figure changed. Both runs show the same {counted(same, "figure")}.</p>
            </Verdict>
          </Section>
        )
      )}
      <div className="card divide-y empty:hidden">
        <Values title="Inputs" of={diff.inputs} />
        <Names title="Input files" of={diff.input_files} />
        <Names title="Skills" of={diff.skills} />
        <Values title="Outputs" of={diff.outputs} />
        <Values title="How they ended" of={diff.ending} />
        <Names title="Files handed over" of={diff.files} />
      </div>
    </>
  );
}

type Part = { title: string; of?: ValueChange[]; startsOpen?: boolean; most?: number };

function Values({ title, of = [], startsOpen, most }: Part) {
  if (!of.length) return null;
  const note = `${of.length === most ? "At least " : ""}${counted(of.length, "difference")}`;
  return (
    <Fold title={title} note={note} startsOpen={startsOpen}>
      <Changes label={title} heading="What" rows={of.map(valueRow)} />
    </Fold>
  );
}

function Names({ title, of = [] }: Part) {
  if (!of.length) return null;
  return (
    <Fold title={title} note={counted(of.length, "difference")}>
      <Bullets of={of.map(({ name, change }) => `“${name}” ${BECAME[change]}.`)} />
    </Fold>
  );
}
