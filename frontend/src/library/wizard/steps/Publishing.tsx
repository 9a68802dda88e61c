import { Caution } from "../../../controls/Caution";
import { Publish } from "../../proof/Publish";
import { STEPS } from "../draft/outline";
import { Built } from "./Built";
import { Sheet, type StepProps } from "./Sheet";
import { Summary } from "./Summary";

export function Publishing(props: StepProps & { onPublished: (key: string) => void }) {
  return (
    <Sheet
      title="Publish it"
      text="Its tests run first. Once it is published, anyone can ask for it."
    >
      <Built {...props}>
        {({ skill, digest }) => (
          <>
            <Doubts {...props} />
            <Publish skill={skill} digest={digest} onPublished={() => props.onPublished(skill)} />
          </>
        )}
      </Built>
      <Summary label="Your skill" blueprint={props.blueprint} />
    </Sheet>
  );
}

/** For someone who has come straight here, past a step's warnings. */
function Doubts({ check, go }: StepProps) {
  const steps = [...new Set(check?.warnings.map(({ step }) => step))];
  if (!steps.length) return null;
  return (
    <Caution>
      {steps.map((step) => (
        <p key={step}>
          There is a warning under{" "}
          <button type="button" className="link" onClick={() => go(step)}>
            {STEPS[step]}
          </button>
          .
        </p>
      ))}
    </Caution>
  );
}
