import { useEffect, useEffectEvent } from "react";
import { useHasModel, useMaterials } from "../queries";
import { recall } from "../remembered";
import { unread } from "../starting";
import { SAMPLES, SCRIPTS } from "../steps/materials";
import { neighbours, outline, type Step } from "./outline";
import type { Sitting } from "./sitting";

/** Where the person is among the steps. The browser's Back and Forward move among them too. */
export function useWalk(sitting: Sitting) {
  const { saved, blueprint, step: wanted } = sitting.useState();
  const hasModel = useHasModel();
  const stops = outline(blueprint, {
    hasModel,
    hasSamples: useMaterials(sitting.id, SAMPLES).length > 0,
    hasScripts: useMaterials(sitting.id, SCRIPTS).length > 0,
    isInterviewed: saved.answered.length > 0,
  });
  const isDue = hasModel && (recall(unread(sitting.id)) || saved.interview.length > 0);
  const first = blueprint.customisation ? "customise" : isDue ? "interview" : "purpose";
  const step = stops.find((one) => one.step === wanted)?.step ?? first;

  const arrive = useEffectEvent(() => sitting.moveTo(step));
  useEffect(() => {
    const follow = ({ state }: PopStateEvent) => {
      if (state?.draft === sitting.id) sitting.moveTo(state.step);
    };
    arrive();
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, [sitting]);

  function go(to: Step) {
    if (to === step) return;
    history.replaceState({ draft: sitting.id, step }, "");
    history.pushState({ draft: sitting.id, step: to }, "");
    sitting.moveTo(to);
  }
  return { stops, step, go, ...neighbours(stops, step) };
}
