import { create } from "zustand";
import type { Schemas } from "../api/client";
import type { Naming } from "../drive/NameDialog";
import type { Savable } from "../drive/SaveDialog";
import type { Clash } from "../drive/TakenDialog";
import type { Place } from "../library/files/FileDialog";
import type { Reworded } from "../library/tuning/Rewording";
import type { Host } from "../model/hosts";

export type Removal = {
  verb?: string;
  what: string;
  consequence: string;
  remove: () => Promise<unknown>;
};

/** What lies over the page. There is one at a time. */
type Overlay =
  | { name: "menu" }
  | { name: "model"; host?: Host }
  | { name: "files"; conversation: string }
  | { name: "save"; what: Savable }
  | { name: "naming"; naming: Naming }
  | { name: "move"; paths: string[] }
  | { name: "taken"; clash: Clash }
  | { name: "skill-problems" }
  | { name: "skill-file"; place: Place }
  | { name: "several-skills"; listed: Schemas["LibraryEntry"][] }
  | { name: "skill-choice"; run: string }
  | ({ name: "rewording" } & Reworded)
  | { name: "sandbox" }
  | { name: "review"; run: string }
  | { name: "decisions" }
  | { name: "notices" }
  | { name: "server"; server?: Schemas["McpServer"] }
  | { name: "secret"; secret?: string }
  | { name: "approval"; approval: Schemas["Approval"] }
  | { name: "removal"; removal: Removal };

export const useOverlay = create<Overlay | null>(() => null);

export const openOverlay = (overlay: Overlay) => useOverlay.setState(overlay, true);
export const closeOverlay = () => useOverlay.setState(null, true);

addEventListener("hashchange", closeOverlay);
