import { File, FileSpreadsheet, FileText, MessageCircle, Presentation } from "lucide-react";
import { Field } from "../../../controls/Field";
import { Section } from "../../layout";
import { Prose } from "../Prose";
import { useMaterials } from "../queries";
import { OutputStep } from "../report/OutputStep";
import { Cards } from "./Cards";
import { TEMPLATE } from "./materials";
import { Remarks, remarksOn, Sheet, type StepProps } from "./Sheet";
import { Shelf } from "./Shelf";

const FORMATS = {
  chat: { icon: MessageCircle, name: "A reply in the chat" },
  docx: { icon: FileText, name: "A Word document" },
  xlsx: { icon: FileSpreadsheet, name: "An Excel workbook" },
  pptx: { icon: Presentation, name: "PowerPoint slides" },
  pdf: { icon: File, name: "A PDF" },
};

export function Output(props: StepProps) {
  const { sitting, blueprint, edit, check } = props;
  return (
    <Sheet title="What should it give back?" text="Choose its form, and how it should look.">
      {blueprint.report ? (
        <OutputStep
          conversation={sitting.id}
          recipe={blueprint.report}
          onChange={(report) => edit({ report })}
        />
      ) : (
        <Deliverable {...props} />
      )}
      <Remarks of={remarksOn("output", check)} />
    </Sheet>
  );
}

function Deliverable({ sitting, blueprint: { output }, edit }: StepProps) {
  const hasTemplate = useMaterials(sitting.id, TEMPLATE).length > 0;
  return (
    <>
      <Cards
        label="Format"
        cards={FORMATS}
        chosen={output.format}
        onChoose={(format) => edit({ output: { ...output, format } })}
      />
      <Field label="What it should be like" hint="Optional: its length, its tone, its headings.">
        {(labelled) => (
          <Prose
            {...labelled}
            rows={3}
            placeholder="For example: One page, warm in tone, with the decision first."
            value={output.description}
            onText={(description) => edit({ output: { ...output, description } })}
          />
        )}
      </Field>
      {(output.format === "docx" || hasTemplate) && (
        <Section title="Template" text="Optional: any Word file with your letterhead and styles.">
          <Shelf draft={sitting.id} folder={TEMPLATE} action="Choose a Word file" only=".docx" />
        </Section>
      )}
    </>
  );
}
