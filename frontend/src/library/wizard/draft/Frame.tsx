import { ArrowLeft, ArrowRight } from "lucide-react";
import { Button } from "../../../controls/Button";
import { Header } from "../../../shell/Header";
import { SandboxBanner } from "../../../status/SandboxBanner";
import { BackToLibrary } from "../../layout";
import { useCheck } from "../queries";
import { StepBody } from "../steps/StepBody";
import { STEPS } from "./outline";
import { SaveState, SaveTrouble } from "./Saving";
import { StepList, StepPicker } from "./StepList";
import type { Sitting } from "./sitting";
import { useWalk } from "./useWalk";

type Props = { sitting: Sitting; onPublished: (key: string) => void };

export function Frame({ sitting, onPublished }: Props) {
  const { saved, blueprint } = sitting.useState();
  const { stops, step, go, before, after } = useWalk(sitting);
  const check = useCheck(saved).data;
  const isAsking = step === "interview" && saved.interview.length > 0;
  return (
    <>
      <Header title={blueprint.title.trim() || "Make a skill"}>
        <SaveState sitting={sitting} />
        <BackToLibrary />
      </Header>
      <SandboxBanner />
      <div className="@container flex min-h-0 flex-1">
        <StepList stops={stops} step={step} check={check} onGo={go} />
        <div className="flex min-w-0 flex-1 flex-col">
          <StepPicker stops={stops} step={step} onGo={go} />
          <SaveTrouble sitting={sitting} />
          <StepBody
            key={step}
            step={step}
            sitting={sitting}
            blueprint={blueprint}
            edit={sitting.edit}
            check={check}
            go={go}
            onPublished={onPublished}
          />
        </div>
      </div>
      <div className="flex shrink-0 gap-2 border-t bg-card px-4 py-3">
        {before && (
          <Button look="quiet" onClick={() => go(before)}>
            <ArrowLeft /> Back
          </Button>
        )}
        {after && (
          <div className="ml-auto">
            <Button
              look={isAsking || step === "try" ? "plain" : "primary"}
              onClick={() => go(after)}
            >
              {isAsking ? "Skip these questions" : `Next: ${STEPS[after]}`} <ArrowRight />
            </Button>
          </div>
        )}
      </div>
    </>
  );
}
