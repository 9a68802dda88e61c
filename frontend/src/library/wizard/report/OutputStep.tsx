import { File, FileSpreadsheet, FileText } from "lucide-react";
import { Field } from "../../../controls/Field";
import { Switch } from "../../../controls/Switch";
import { TextInput } from "../../../controls/TextInput";
import { Cards } from "../steps/Cards";
import { EMPTY, LONGEST_NAME, type StepProps, thingOf } from "./recipe";
import { Template } from "./Template";

const FORMATS = {
  docx: { icon: FileText, name: "Word", text: "A report that people can edit." },
  xlsx: { icon: FileSpreadsheet, name: "Excel", text: "A sheet for each grouping." },
  pdf: { icon: File, name: "PDF", text: "The same report, ready to send." },
};

export function OutputStep({ conversation, recipe: given, onChange }: StepProps) {
  const recipe = given ?? EMPTY;
  const thing = thingOf(recipe);
  return (
    <>
      <Cards
        label="Format"
        cards={FORMATS}
        chosen={recipe.format}
        onChoose={(format) => onChange({ ...recipe, format })}
      />
      {recipe.format !== "xlsx" && (
        <Template conversation={conversation} recipe={recipe} onChange={onChange} />
      )}
      <Field label={`What should it call the ${thing}s?`} hint="As in “This report covers 12 …”.">
        {(labelled) => (
          <TextInput
            {...labelled}
            maxLength={LONGEST_NAME}
            placeholder={`For example: ${thing === "row" ? "Orders" : "Inspections"}`}
            value={recipe.counted}
            onText={(counted) => onChange({ ...recipe, counted })}
          />
        )}
      </Field>
      <Switch isOn={recipe.lists_each} onSwitch={(is) => onChange({ ...recipe, lists_each: is })}>
        End with a line for each {thing}, unless there are very many
      </Switch>
    </>
  );
}
