import { ArrowLeft, ChevronRight } from "lucide-react";
import { Button } from "../../controls/Button";
import { Safeguard } from "../../shell/Safeguard";
import { counted } from "../../wording";
import { type Figures, isTraced } from "../numbers";
import { FigureStep } from "./FigureStep";
import { FormulaStep } from "./FormulaStep";
import { Heading, Sheet } from "./layout";
import { NumberList } from "./NumberList";
import { type Followed, goBackTo, goOn, leaveTrail, type Step } from "./open";
import { UntracedStep } from "./UntracedStep";

type Props = { followed: Followed; isOverFile?: boolean };

export function TrailView({ followed: { figures, steps }, isOverFile }: Props) {
  const step = steps.at(-1) as Step;
  return (
    <section aria-label="Where it came from" className="flex min-h-0 flex-1 flex-col bg-page">
      {(isOverFile || steps.length > 1) && <Breadcrumbs steps={steps} isOverFile={isOverFile} />}
      <div
        key={keyOf(step)}
        ref={takeFocus}
        tabIndex={-1}
        className="flex min-h-0 flex-1 flex-col outline-none"
      >
        <Safeguard>
          <StepView figures={figures} step={step} />
        </Safeguard>
      </div>
    </section>
  );
}

function StepView({ figures, step }: { figures: Figures; step: Step }) {
  const { conversation } = figures;
  if ("operand" in step) return <FigureStep conversation={conversation} id={step.operand.id} />;
  if ("numbers" in step) {
    return (
      <Sheet>
        <Heading value={step.title} label={counted(step.numbers.length, "figure")} />
        <NumberList numbers={step.numbers} onOpen={(number) => goOn({ number })} />
      </Sheet>
    );
  }
  const { number } = step;
  if (!isTraced(number)) return <UntracedStep number={number} />;
  if (!number.figure) return <FormulaStep number={number} all={figures.numbers} />;
  return <FigureStep conversation={conversation} id={number.figure} written={number.text} />;
}

function Breadcrumbs({ steps, isOverFile }: { steps: Step[]; isOverFile?: boolean }) {
  return (
    <nav aria-label="Trail" className="flex shrink-0 flex-wrap items-center border-b px-1 py-1">
      {isOverFile && (
        <Button look="quiet" onClick={leaveTrail}>
          <ArrowLeft /> Back to the file
        </Button>
      )}
      {steps.map((step, index) => (
        <span key={keyOf(step)} className="flex min-w-0 items-center">
          {(index > 0 || isOverFile) && <ChevronRight className="size-3.5 text-soft" />}
          <button
            type="button"
            aria-current={index === steps.length - 1 && "step"}
            onClick={() => goBackTo(index)}
            className="h-9 max-w-40 truncate rounded-lg px-2.5 text-sm font-medium text-soft hover:bg-ink/5 aria-[current=step]:text-ink"
          >
            {"number" in step
              ? step.number.text
              : "operand" in step
                ? step.operand.value
                : step.title}
          </button>
        </span>
      ))}
    </nav>
  );
}

function keyOf(step: Step): string {
  if ("number" in step) return `${step.number.place} ${step.number.order} ${step.number.text}`;
  return "operand" in step ? step.operand.id : `${step.title} ${step.numbers[0]?.order}`;
}

function takeFocus(step: HTMLElement | null) {
  step?.focus();
}
