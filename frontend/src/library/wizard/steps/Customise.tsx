import { CustomiseStep } from "../customise/CustomiseStep";
import { Remarks, remarksOn, Sheet, type StepProps } from "./Sheet";

export function Customise({ sitting, blueprint: { customisation }, edit, check }: StepProps) {
  return (
    <Sheet
      title="Make it yours"
      text="Change only what you need. You are working on a copy, and the original stays as it is."
    >
      {customisation && (
        <CustomiseStep
          conversation={sitting.id}
          value={customisation}
          onChange={(customisation) => edit({ customisation })}
        />
      )}
      {/* The form is long, and what is wrong must be seen from any part of it. */}
      <div className="sticky bottom-2 rounded-xl bg-page">
        <Remarks of={remarksOn("customise", check)} />
      </div>
    </Sheet>
  );
}
