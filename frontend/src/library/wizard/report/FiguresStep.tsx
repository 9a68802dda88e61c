import { useState } from "react";
import { SAMPLES } from "../steps/materials";
import { Shelf } from "../steps/Shelf";
import { Checks } from "./Checks";
import { Groups } from "./Groups";
import { Pointing, type Seeking } from "./Pointing";
import { Part } from "./parts";
import { useSamples } from "./queries";
import { Readings } from "./Readings";
import { EMPTY, type StepProps } from "./recipe";
import { Totals } from "./Totals";
import { Values } from "./Values";

export function FiguresStep({ conversation, recipe: given, onChange }: StepProps) {
  const { paths } = useSamples(conversation);
  const [seeking, setSeeking] = useState<Seeking>({});
  const part = { recipe: given ?? EMPTY, onChange };
  return (
    <>
      <Part title="Samples">
        <Shelf draft={conversation} folder={SAMPLES} action="Add samples" />
      </Part>
      {paths.length > 0 && (
        <Pointing conversation={conversation} seeking={seeking} onSeek={setSeeking} {...part} />
      )}
      {part.recipe.values.length > 0 && (
        <>
          {paths.length > 0 && (
            <Readings conversation={conversation} onSeek={setSeeking} {...part} />
          )}
          <Values {...part} />
          <Totals {...part} />
          <Groups {...part} />
          <Checks {...part} />
        </>
      )}
    </>
  );
}
