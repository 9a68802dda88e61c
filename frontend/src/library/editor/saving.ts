import { cache } from "../../api/cache";
import { api, body, Refusal } from "../../api/client";
import { announce } from "../../shell/Notices";
import { links, settleOn, useRoute } from "../../shell/route";
import { refreshLibrary, type Skill } from "../queries";
import { fullKey, savedText } from "./contents";
import { editOf } from "./edits";
import { forget } from "./keeping";
import { type Merge, merge } from "./merging";
import { applyForm, isUnsaved, type WorkStore } from "./work";

/** If someone else has saved first, nothing is saved, and it gives the two put together. */
export async function save(store: WorkStore, key: string): Promise<Merge | null> {
  await applyForm(store);
  const work = store.getState();
  const { base, files, note } = work;
  if (!isUnsaved(work)) return null;
  let saved: Skill;
  try {
    saved = await body(
      api.POST("/api/library/skills/{key}/versions", {
        params: { path: { key: fullKey(base) } },
        body: { files, note, base: base.imported?.digest },
      }),
    );
  } catch (error) {
    const theirs = error instanceof Refusal && error.status === 409 && (await successorOf(base));
    if (!theirs) throw error;
    await applyForm(store);
    return merge(base, store.getState().files, theirs);
  }

  for (const [path, edit] of Object.entries(files)) {
    if (edit?.text != null) cache.setQueryData(savedText(saved, path).queryKey, edit.text);
  }
  cache.setQueryData(["library", "skill", saved.key, undefined], saved);
  // The typing may have gone on meanwhile.
  const later = Object.entries(store.getState().files)
    .filter(([path, edit]) => edit !== editOf(files, path))
    .map(([path, edit]) => [path, edit && editOf(files, path) ? { ...edit, copy_of: null } : edit]);
  if (saved.key !== key && useRoute.getState().tab === "edit") {
    settleOn(links.skillTab(saved.key, "edit"));
  }
  store.setState({ base: saved, files: Object.fromEntries(later), note: "" });
  if (saved.key !== key || !later.length) await forget(key, work);
  if (fullKey(saved) !== fullKey(base)) {
    announce(`Saved as a copy of your own. The ${base.title} that you began with is unchanged.`);
  }
  void refreshLibrary();
  return null;
}

/** A later version, or else the copy that someone has made since the editor was opened. */
async function successorOf(base: Skill): Promise<Skill | undefined> {
  const isCopied = !base.imported || base.source === "attached";
  if (isCopied && base.key !== base.name) return undefined;
  const path = { key: isCopied ? `written:${base.name}` : fullKey(base) };
  const opening = body(api.GET("/api/library/skills/{key}", { params: { path } }));
  const latest = await opening.catch(() => undefined);
  return latest?.digest === base.imported?.digest ? undefined : latest;
}
