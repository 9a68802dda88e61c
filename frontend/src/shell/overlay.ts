import { create } from "zustand";
import type { Host } from "../model/hosts";

/** What lies over the page. There is one at a time. */
type Overlay =
  | { name: "menu" }
  | { name: "model"; host?: Host }
  | { name: "files"; conversation: string }
  | { name: "save"; conversation: string; paths: string[] }
  | { name: "skill-problems" };

export const useOverlay = create<Overlay | null>(() => null);

export const openOverlay = (overlay: Overlay) => useOverlay.setState(overlay, true);
export const closeOverlay = () => useOverlay.setState(null, true);

addEventListener("hashchange", closeOverlay);
