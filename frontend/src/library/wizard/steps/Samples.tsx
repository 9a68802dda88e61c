import { SAMPLES } from "./materials";
import { Sheet, type StepProps } from "./Sheet";
import { Shelf } from "./Shelf";

/** Of a skill that is not a report, whose samples are for pointing at too. */
export function Samples({ sitting }: StepProps) {
  return (
    <Sheet
      title="What will it be given?"
      text="Add a file or two to try it on. Anyone who has the skill can open them, so leave out anything private."
    >
      <Shelf draft={sitting.id} folder={SAMPLES} action="Add samples" />
    </Sheet>
  );
}
