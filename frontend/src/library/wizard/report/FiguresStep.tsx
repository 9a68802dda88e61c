import { useState } from "react";
import { SAMPLES } from "../steps/materials";
import { Shelf } from "../steps/Shelf";
import { Checks } from "./Checks";
import { Groups } from "./Groups";
import { Pointing, type Seeking } from "./Pointing";
import { useSamples } from "./queries";
import { Readings } from "./Readings";
import { EMPTY, type StepProps } from "./recipe";
import { Tally } from "./Tally";
import { Totals } from "./Totals";
import { Values } from "./Values";

const INVITING =
  "flex flex-col items-center gap-4 rounded-2xl border border-dashed border-soft/50 px-6 py-12 text-center";

export function FiguresStep({ conversation, recipe: given, onChange }: StepProps) {
  const hasSamples = useSamples(conversation).paths.length > 0;
  const [seeking, setSeeking] = useState<Seeking>({});
  const part = { recipe: given ?? EMPTY, onChange };
  return (
    // The margin keeps whatever has the focus from under the tally.
    <div className="space-y-7 **:scroll-mb-16">
      <section aria-label="Samples" className={hasSamples ? undefined : INVITING}>
        {!hasSamples && (
          <div className="space-y-1">
            <h3 className="font-semibold">Drop two or three samples here</h3>
            <p className="text-sm/6 text-soft">Word, PDF, Excel, CSV or email.</p>
          </div>
        )}
        <Shelf draft={conversation} folder={SAMPLES} action="Add samples" />
      </section>
      {hasSamples && (
        <Pointing conversation={conversation} seeking={seeking} onSeek={setSeeking} {...part} />
      )}
      {part.recipe.values.length > 0 && (
        <>
          {hasSamples && <Readings conversation={conversation} onSeek={setSeeking} {...part} />}
          <Values {...part} />
          <Totals {...part} />
          <Groups {...part} />
          <Checks {...part} />
          <Tally conversation={conversation} recipe={part.recipe} hasSamples={hasSamples} />
        </>
      )}
    </div>
  );
}
