import { Sparkles } from "lucide-react";
import { about, api, body } from "../../../api/client";
import { Button } from "../../../controls/Button";
import { Failure } from "../../../controls/Failure";
import { useHasModel, useMaterials } from "../queries";
import { FiguresStep } from "../report/FiguresStep";
import { SAMPLES } from "./materials";
import { Remarks, remarksOn, Sheet, type StepProps } from "./Sheet";
import { useConsulting } from "./useConsulting";

export function Figures({ sitting, blueprint: { report }, edit, check }: StepProps) {
  const { id } = sitting;
  const proposing = useConsulting(sitting, (revision, signal) =>
    body(
      api.POST("/api/library/wizard/drafts/{id}/recipe", {
        ...about(id),
        body: { revision },
        signal,
      }),
    ),
  );
  const hasSamples = useMaterials(id, SAMPLES).length > 0;
  const isBegun = Boolean(report?.values.length);
  return (
    <Sheet
      title="Which figures does it need?"
      text="Add a few of the files that it will be given, and point at what matters in one."
    >
      {useHasModel() && hasSamples && !isBegun && (
        <div className="space-y-3 rounded-xl bg-accent/6 p-3.5 text-sm">
          <div className="flex flex-wrap items-center gap-3">
            <p className="flex-1 basis-56">The model can choose them, for you to check.</p>
            <Button look="primary" busy={proposing.isPending} onClick={() => proposing.mutate()}>
              {!proposing.isPending && <Sparkles />} Suggest the figures
            </Button>
          </div>
          <Failure of={proposing.error} />
        </div>
      )}
      <FiguresStep conversation={id} recipe={report} onChange={(report) => edit({ report })} />
      <Remarks of={remarksOn("figures", check, isBegun)} />
    </Sheet>
  );
}
