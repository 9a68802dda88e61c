/** What is in the editor. */

import { createStore, type StoreApi } from "zustand";
import { cache } from "../../api/cache";
import { api, body, type Schemas } from "../../api/client";
import { WORKFLOW_FILE } from "../../workflows/graph/check";
import { instructionsPath } from "../files/FileList";
import type { Skill } from "../queries";
import { savedText, textIn } from "./contents";
import { type Edits, editOf, written } from "./edits";

export type Work = {
  /** Tells this tab's work from another's. */
  id: string;
  base: Skill;
  files: Edits;
  /** What has been typed in the form, and is not in SKILL.md yet. */
  form: Schemas["FrontMatter"] | null;
  note: string;
  /** The file in view, or else the form is. */
  open: string | null;
  /** Counts the times that the files changed under the form. */
  round: number;
};

export type WorkStore = StoreApi<Work>;

export const isUnsaved = ({ files, form }: Work) => Boolean(form || Object.keys(files).length);

export function workOn(base: Skill, kept: Work | null): WorkStore {
  const id = Math.random().toString(36);
  // A skill that is nothing but a workflow opens at it.
  const open = base.has_workflow && base.files.length === 2 ? WORKFLOW_FILE : null;
  return createStore(() => kept ?? { id, base, files: {}, form: null, note: "", open, round: 0 });
}

export function startOver(store: WorkStore, base: Skill, files: Edits = {}) {
  store.setState(({ round }) => ({ base, files, form: null, round: round + 1 }));
}

export async function instructionsIn({ base, files }: Work): Promise<string> {
  const path = instructionsPath(base);
  const edit = editOf(files, path);
  return (edit && textIn(edit)) ?? (await cache.fetchQuery(savedText(base, path))) ?? "";
}

/** Put what was typed in the form into SKILL.md. */
export async function applyForm(store: WorkStore) {
  for (let work = store.getState(); work.form; work = store.getState()) {
    const { base, form } = work;
    const path = instructionsPath(base);
    const given = { text: await instructionsIn(work), form };
    const { text } = await body(api.POST("/api/library/editing/front-matter", { body: given }));
    const saved = await cache.fetchQuery(savedText(base, path));
    const now = store.getState();
    if (now.form === form && now.base === base) {
      store.setState({ files: written(now.files, path, text, saved), form: null });
    }
  }
}
