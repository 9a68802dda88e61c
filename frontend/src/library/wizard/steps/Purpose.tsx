import { ChartColumn, ListChecks } from "lucide-react";
import { Field } from "../../../controls/Field";
import { TextInput } from "../../../controls/TextInput";
import { Prose } from "../Prose";
import { useHasModel } from "../queries";
import { recall, remember } from "../remembered";
import { EMPTY } from "../report/recipe";
import { Cards } from "./Cards";
import { Remarks, remarksOn, Sheet, type StepProps } from "./Sheet";

export function Purpose(props: StepProps) {
  const { blueprint, edit, check } = props;
  const { title, purpose } = blueprint;
  return (
    <Sheet title="What is it for?" text="Dabhand reads this to tell when the skill is wanted.">
      <Field label="Name" hint={check?.name && `People can also type /${check.name}`}>
        {(labelled) => (
          <TextInput
            {...labelled}
            spellCheck
            autoCapitalize="sentences"
            placeholder="For example: Monthly sales report"
            value={title}
            onText={(title) => edit({ title })}
          />
        )}
      </Field>
      <Field label="What it does" hint="A sentence or two: what it is given, and what it makes.">
        {(labelled) => (
          <Prose
            {...labelled}
            rows={3}
            placeholder="For example: Totals the shops’ weekly sales sheets into a report for the month."
            value={purpose}
            onText={(purpose) => edit({ purpose })}
          />
        )}
      </Field>
      <Remarks of={remarksOn("purpose", check, Boolean(title && purpose))} />
      {!blueprint.customisation && <Kind {...props} />}
    </Sheet>
  );
}

function Kind({ sitting, blueprint: { report }, edit }: StepProps) {
  const setAside = `${sitting.id}:report`;
  const needs = useHasModel() ? "" : " It takes a model to run.";
  function choose(kind: "report" | "other") {
    if (kind === "other") remember(setAside, report);
    edit({ report: kind === "other" ? null : (recall(setAside) ?? EMPTY) });
  }
  return (
    <Cards
      label="What kind of job is it?"
      chosen={report ? "report" : "other"}
      onChoose={choose}
      cards={{
        report: {
          icon: ChartColumn,
          name: "A report from documents",
          text: "You point at figures in a sample. It totals them, and shows where each came from.",
        },
        other: {
          icon: ListChecks,
          name: "Something else",
          text: `You write the steps, and Dabhand follows them.${needs}`,
        },
      }}
    />
  );
}
