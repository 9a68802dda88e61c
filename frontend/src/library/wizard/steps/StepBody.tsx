import type { ComponentType } from "react";
import type { Step } from "../draft/outline";
import { Access } from "./Access";
import { Customise } from "./Customise";
import { Figures } from "./Figures";
import { Interview } from "./Interview";
import { Output } from "./Output";
import { Procedure } from "./Procedure";
import { Publishing } from "./Publishing";
import { Purpose } from "./Purpose";
import { Questions } from "./Questions";
import { Samples } from "./Samples";
import { Scripts } from "./Scripts";
import type { StepProps } from "./Sheet";
import { Trial } from "./Trial";
import { Triggers } from "./Triggers";

type Props = StepProps & { onPublished: (key: string) => void };

const BODIES: Record<Step, ComponentType<Props>> = {
  interview: Interview,
  customise: Customise,
  purpose: Purpose,
  triggers: Triggers,
  steps: Procedure,
  questions: Questions,
  samples: Samples,
  figures: Figures,
  output: Output,
  scripts: Scripts,
  access: Access,
  try: Trial,
  publish: Publishing,
};

export function StepBody({ step, ...props }: Props & { step: Step }) {
  const Body = BODIES[step];
  return <Body {...props} />;
}
