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

const WORD = { action: "Choose a Word file", only: ".docx,.dotx" };
const TEMPLATES = {
  chat: WORD,
  docx: WORD,
  pdf: WORD,
  xlsx: { action: "Choose an Excel file", only: ".xlsx,.xltx" },
  pptx: { action: "Choose a PowerPoint file", only: ".pptx,.potx" },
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
      {(output.format !== "chat" || hasTemplate) && (
        <Section
          title="Template"
          text="Optional: an ordinary file with your letterhead and styles. Blanks in it, such as [Name], are filled in."
        >
          <Shelf draft={sitting.id} folder={TEMPLATE} {...TEMPLATES[output.format]} />
        </Section>
      )}
    </>
  );
}
