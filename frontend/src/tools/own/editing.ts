import { create } from "zustand";
import { api, type Schemas } from "../../api/client";
import { changing } from "../queries";
import { draftOf, type EndpointDraft } from "./endpoints";

export type Added = Schemas["Added"];
/** `saved` is the name of what it will replace. */
export type ModuleDraft = { kind: "python"; saved?: string; source: string };

const STARTER = `from pathlib import Path

from dabhand_kit import tool


@tool(permissions=["filesystem:read"])
def count_words(file: Path) -> int:
    """Count the words in a text file.

    Args:
        file: The file to count.
    """
    return len(file.read_text().split())
`;

/** What is being written, so that it outlasts a visit to Secrets. */
export const useDraft = create<ModuleDraft | EndpointDraft | null>(() => null);

export const closeDraft = () => useDraft.setState(null, true);

export function openDraft(kind: Added["kind"], added?: Added) {
  const module = { kind: "python", saved: added?.name, source: added?.source ?? STARTER } as const;
  useDraft.setState(kind === "python" ? module : draftOf(added), true);
}

export const named = (name: string) => ({ params: { path: { name } } });

export function remove(name: string) {
  return changing(api.DELETE("/api/added-tools/{name}", named(name)));
}
