/** The steps, and which of them a draft needs. */

import type { Blueprint } from "../queries";

export const STEPS = {
  interview: "A few questions",
  customise: "Make it yours",
  purpose: "What it is for",
  triggers: "How people ask",
  steps: "The steps",
  questions: "What to ask",
  samples: "Samples",
  figures: "Samples and figures",
  output: "The result",
  scripts: "Scripts",
  access: "What it may touch",
  try: "Try it",
  publish: "Publish",
};

export type Step = keyof typeof STEPS;
export type Stop = { step: Step; isOptional: boolean; isAnswered: boolean };
export type Circumstances = {
  hasModel: boolean;
  hasSamples: boolean;
  hasScripts: boolean;
  isInterviewed: boolean;
};

const hasWords = (...texts: string[]) => texts.some((text) => text.trim());

export function outline(blueprint: Blueprint, given: Circumstances): Stop[] {
  const { report, customisation, capabilities, output } = blueprint;
  const { network, drive, secrets } = capabilities;
  const stop = (step: Step, isAnswered = false, isOptional = false) => ({
    step,
    isAnswered,
    isOptional,
  });
  const opening = [
    stop("purpose", hasWords(blueprint.title) && hasWords(blueprint.purpose)),
    stop("triggers", hasWords(...blueprint.should_start)),
  ];
  const closing = [stop("try"), stop("publish")];
  if (customisation) return [stop("customise"), ...opening, ...closing];
  const reaches = hasWords(...network, ...drive.read, ...drive.write, ...secrets);
  return [
    ...(given.hasModel ? [stop("interview", given.isInterviewed, true)] : []),
    ...opening,
    stop("steps", hasWords(...blueprint.steps, blueprint.notes), Boolean(report)),
    stop("questions", hasWords(...blueprint.questions.map((one) => one.question)), Boolean(report)),
    report ? stop("figures", report.values.length > 0) : stop("samples", given.hasSamples, true),
    stop(
      "output",
      report ? report.values.length > 0 : output.format !== "chat" || hasWords(output.description),
    ),
    stop("scripts", given.hasScripts, true),
    stop("access", reaches || blueprint.asks_first, !given.hasScripts),
    ...closing,
  ];
}

/** Back and Next pass over an optional step that has nothing in it. */
export function neighbours(stops: Stop[], step: Step) {
  const at = stops.findIndex((one) => one.step === step);
  const isOnTheWay = ({ isOptional, isAnswered }: Stop) => !isOptional || isAnswered;
  return {
    before: stops.slice(0, at).findLast(isOnTheWay)?.step,
    after: stops.slice(at + 1).find(isOnTheWay)?.step,
  };
}
