import { RotateCcw } from "lucide-react";
import { Button } from "../../../controls/Button";
import { useRemove } from "../../../files/queries";
import { openOverlay } from "../../../shell/overlay";
import { SAMPLES } from "../steps/materials";
import { Shelf } from "../steps/Shelf";
import { useSamples } from "./queries";
import { EMPTY, type PartProps } from "./recipe";

const INVITING =
  "flex-col items-center gap-4 rounded-2xl border border-dashed border-soft/50 px-6 py-12 text-center";

export function Samples({ conversation, recipe, onChange }: PartProps & { conversation: string }) {
  const { paths } = useSamples(conversation);
  const removing = useRemove(conversation);

  /** Whoever began from the example has no use for its samples, or for what was made of them. */
  function askToClear() {
    const removal = {
      verb: "Clear",
      what: "this step",
      consequence: "Its samples, values, totals, charts and checks go, to make way for others.",
      async remove() {
        await removing.mutateAsync(paths);
        onChange({ ...EMPTY, format: recipe.format, template: recipe.template });
      },
    };
    openOverlay({ name: "removal", removal });
  }

  return (
    <section
      aria-label="Samples"
      className={`flex ${paths.length ? "items-start justify-between gap-2 max-sm:flex-col" : INVITING}`}
    >
      {!paths.length && (
        <div className="space-y-1">
          <h3 className="font-semibold">Drop two or three samples here</h3>
          <p className="text-sm/6 text-soft">Word, PDF, Excel, CSV or email.</p>
        </div>
      )}
      <div className="max-w-full min-w-0">
        <Shelf draft={conversation} folder={SAMPLES} action="Add samples" />
      </div>
      {paths.length + recipe.values.length > 0 && (
        <Button look="quiet" onClick={askToClear}>
          <RotateCcw /> Start afresh
        </Button>
      )}
    </section>
  );
}
