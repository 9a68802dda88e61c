import { useState } from "react";
import { Caution } from "../../../controls/Caution";
import { openOverlay } from "../../../shell/overlay";
import { TestPane } from "../../editor/TestPane";
import { useSkill } from "../../queries";
import { OwnSamples } from "../customise/OwnSamples";
import { useHasModel } from "../queries";
import { Built } from "./Built";
import { copySamples } from "./materials";
import { type StepProps, Title } from "./Sheet";

export function Trial(props: StepProps) {
  const { sitting, blueprint } = props;
  const [chat, setChat] = useState<string>();
  function prepare(id: string) {
    setChat(id);
    return copySamples(sitting.id, id);
  }
  const request = blueprint.should_start.find((one) => one.trim());
  return (
    <div className="relative flex min-h-0 flex-1 flex-col overflow-y-auto px-4">
      <div className="mx-auto flex w-full max-w-3xl flex-1 flex-col gap-3 pt-1 pb-3">
        <Title
          title="Try it"
          text="Run it once. If the result is right, keep it as a test, which every later change must pass."
        />
        <Built {...props}>
          {({ skill, version }) => (
            <>
              <LacksModel skill={skill} version={version} />
              {blueprint.customisation && chat && (
                <OwnSamples key={chat} {...{ chat, skill, version }} />
              )}
              <div className="flex flex-[1_1_24rem] flex-col overflow-hidden rounded-2xl border contain-size">
                <TestPane skill={skill} version={version} opening={request} prepare={prepare} />
              </div>
            </>
          )}
        </Built>
      </div>
    </div>
  );
}

function LacksModel({ skill, version }: { skill: string; version: number }) {
  const hasModel = useHasModel();
  if (useSkill(skill, version).data?.has_workflow !== false || hasModel) return null;
  return (
    <Caution>
      <p>
        It takes a model to follow these steps.{" "}
        <button type="button" className="link" onClick={() => openOverlay({ name: "model" })}>
          Connect one
        </button>{" "}
        to try it, or publish it now and try it later.
      </p>
    </Caution>
  );
}
