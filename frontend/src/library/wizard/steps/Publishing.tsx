import { Publish } from "../../proof/Publish";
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
          <Publish skill={skill} digest={digest} onPublished={() => props.onPublished(skill)} />
        )}
      </Built>
      <Summary label="Your skill" blueprint={props.blueprint} />
    </Sheet>
  );
}
