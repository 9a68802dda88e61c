import { Field } from "../../../controls/Field";
import { Section } from "../../layout";
import { Prose } from "../Prose";
import { REFERENCES } from "./materials";
import { Rows } from "./Rows";
import { Remarks, remarksOn, Sheet, type StepProps } from "./Sheet";
import { Shelf } from "./Shelf";

const EXAMPLES = ["Read the complaint, and note the order number.", "Check it against our policy."];
const FOR_A_REPORT = ["Point out any region that fell since last month."];

export function Procedure({ sitting, blueprint, edit, check }: StepProps) {
  const { steps, notes, report } = blueprint;
  const text = report
    ? "Reading the files, totalling and writing the report are done for you. Add only what a model should do besides."
    : "One thing at a time, as you would tell a new colleague. You can paste a whole list.";
  return (
    <Sheet title="What are the steps?" text={text}>
      <Rows
        isOrdered
        noun="Step"
        examples={report ? FOR_A_REPORT : EXAMPLES}
        rows={steps}
        onRows={(steps) => edit({ steps })}
      />
      <Remarks of={remarksOn("steps", check, steps.some(Boolean))} />
      <Field label="Rules and background" hint="Optional: what it must always do, or never.">
        {(labelled) => (
          <Prose
            {...labelled}
            rows={3}
            placeholder="For example: Never promise a refund of more than £200."
            value={notes}
            onText={(notes) => edit({ notes })}
          />
        )}
      </Field>
      <Section
        title="Documents to consult"
        text="Optional: a policy, a price list, a style guide. To change one, add a file of the same name."
      >
        <Shelf draft={sitting.id} folder={REFERENCES} action="Add documents" />
      </Section>
    </Sheet>
  );
}
