import { useState } from "react";
import { Checks } from "./Checks";
import { Groups } from "./Groups";
import { Pointing, type Seeking } from "./Pointing";
import { useSamples } from "./queries";
import { Readings } from "./Readings";
import { EMPTY, type StepProps } from "./recipe";
import { Samples } from "./Samples";
import { Tally } from "./Tally";
import { Totals } from "./Totals";
import { Values } from "./Values";

export function FiguresStep({ conversation, recipe: given, onChange }: StepProps) {
  const hasSamples = useSamples(conversation).paths.length > 0;
  const [seeking, setSeeking] = useState<Seeking>({});
  const part = { recipe: given ?? EMPTY, onChange };
  return (
    // The margin keeps whatever has the focus from under the tally.
    <div className="space-y-7 **:scroll-mb-16">
      <Samples conversation={conversation} {...part} />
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
