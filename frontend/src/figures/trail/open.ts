import { create } from "zustand";
import type { Schemas } from "../../api/client";
import { closePreview, usePreviewed } from "../../previews/open";
import type { Figures, Placed } from "../numbers";

/** A number as it stands somewhere, one that a sum was made from, or several, such as a chart's. */
export type Step =
  { number: Placed } | { operand: Schemas["Brief"] } | { title: string; numbers: Placed[] };

export type Followed = { figures: Figures; steps: Step[]; opener: HTMLElement };

/** The trail in the panel beside the chat. */
export const useFollowed = create<Followed | null>(() => null);

/** Over the preview that is open. */
export const openTrail = (figures: Figures, step: Step, opener: HTMLElement) =>
  useFollowed.setState({ figures, steps: [step], opener }, true);

export function openTrailAlone(...opening: Parameters<typeof openTrail>) {
  closePreview();
  openTrail(...opening);
}

export const goOn = (step: Step) =>
  useFollowed.setState((now) => now && { ...now, steps: [...now.steps, step] });
export const goBackTo = (index: number) =>
  useFollowed.setState((now) => now && { ...now, steps: now.steps.slice(0, index + 1) });
export const closeTrail = () => useFollowed.setState(null, true);

/** The focus goes back to the number, once what the trail covered is in view again. */
export function leaveTrail() {
  const opener = useFollowed.getState()?.opener;
  closeTrail();
  requestAnimationFrame(() => opener?.focus({ preventScroll: true }));
}

export const chartStep = (numbers: Placed[]): Step => ({ title: "Chart", numbers });

usePreviewed.subscribe(closeTrail);
addEventListener("hashchange", closeTrail);
