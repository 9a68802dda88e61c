import { Section } from "../../layout";
import { Rows } from "./Rows";
import { Remarks, remarksOn, Sheet, type StepProps } from "./Sheet";

export function Triggers({ blueprint, edit, check }: StepProps) {
  const { should_start, should_not_start } = blueprint;
  return (
    <Sheet
      title="How do people ask for it?"
      text="Write it as they would. They need not use these very words, and each example becomes a test."
    >
      <Section title="These should start it" text="Two or three different ways are plenty.">
        <Rows
          noun="Request"
          examples={["Make the monthly sales report", "How did the shops do in March?"]}
          rows={should_start}
          onRows={(should_start) => edit({ should_start })}
        />
      </Section>
      <Remarks of={remarksOn("triggers", check)} />
      <Section title="These should not" text="Optional: requests that sound like it, but are not.">
        <Rows
          noun="Other request"
          examples={["Forecast next year’s sales"]}
          rows={should_not_start}
          onRows={(should_not_start) => edit({ should_not_start })}
        />
      </Section>
    </Sheet>
  );
}
