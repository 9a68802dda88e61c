/** What can be done to a skill's files, besides typing in them. */

import { api, body } from "../../api/client";
import type { Picked } from "../../files/batch";
import { folderOf, joined, nameOf } from "../../files/paths";
import { saveAs } from "../../files/saveAs";
import { announce } from "../../shell/Notices";
import { openOverlay } from "../../shell/overlay";
import { counted, fileSize } from "../../wording";
import { WORKFLOW_FILE } from "../../workflows/graph/check";
import { asBase64, fromBase64, savedBytes } from "./contents";
import { editOf, freePath, isInstructions, pathsOf, removed, renamed } from "./edits";
import type { WorkStore } from "./work";

const MOST_BYTES = 100_000_000;
const MOST_FILES = 2000;
const HINT = "Put a folder before it to keep it there, as in references/rules.md.";

export function askToAdd(store: WorkStore) {
  async function give(typed: string) {
    const { base, files } = store.getState();
    const path = freePath(typed, pathsOf(base, files));
    store.setState({ files: { ...files, [path]: { text: "" } }, open: path });
  }
  openOverlay({ name: "naming", naming: { title: "New file", verb: "Add", pathHint: HINT, give } });
}

/** A small one that works. It gives the file's path. */
export async function addWorkflow(store: WorkStore): Promise<string> {
  const params = { query: { skill: store.getState().base.name } };
  const text = await body(api.GET("/api/library/editing/starters/workflow", { params }));
  const { base, files } = store.getState();
  const path = freePath(WORKFLOW_FILE, pathsOf(base, files));
  store.setState({ files: { ...files, [path]: { text } } });
  return path;
}

export function askToRename(store: WorkStore, from: string) {
  async function give(typed: string) {
    const { base, files } = store.getState();
    const to = freePath(
      typed,
      pathsOf(base, files).filter((path) => path !== from),
    );
    if (to !== from) store.setState({ files: renamed(base, files, from, to), open: to });
  }
  const naming = { title: "Rename the file", verb: "Rename", was: from, pathHint: HINT, give };
  openOverlay({ name: "naming", naming });
}

export function askToDelete(store: WorkStore, path: string) {
  const removal = {
    verb: "Delete",
    what: path,
    consequence: "Versions that were saved with it keep it.",
    remove: async () =>
      store.setState(({ base, files }) => ({ files: removed(base, files, path), open: null })),
  };
  openOverlay({ name: "removal", removal });
}

/** A lone file takes the place of the one with its name. Others go beside the file in view. */
export async function upload(store: WorkStore, picked: Picked[]) {
  const { base, files, open } = store.getState();
  const size = picked.reduce((sum, { file }) => sum + file.size, 0);
  if (size > MOST_BYTES || picked.length > MOST_FILES) {
    const most = `${counted(MOST_FILES, "file")} and ${fileSize(MOST_BYTES)}`;
    throw new Error(`A skill may have ${most}, so nothing was added. Choose less.`);
  }
  const there = pathsOf(base, files);
  const added: [string, { base64: string }][] = [];
  for (const { path, file } of picked) {
    const wanted = joined(isInstructions(path) ? "" : folderOf(open ?? ""), path);
    const namesakes = there.filter((one) => nameOf(one).toLowerCase() === path.toLowerCase());
    const old = there.find((one) => one.toLowerCase() === wanted.toLowerCase());
    const place =
      old ?? (namesakes.length === 1 ? namesakes[0] : undefined) ?? freePath(wanted, there);
    added.push([place, { base64: await asBase64(file) }]);
  }
  const [last] = added.at(-1) ?? [];
  if (!last) return;
  store.setState((work) => ({
    files: { ...work.files, ...Object.fromEntries(added) },
    open: last,
  }));
  const replaced = added.flatMap(([path]) => (there.includes(path) ? path : []));
  if (replaced.length)
    announce(`Replaced ${replaced.length > 1 ? counted(replaced.length, "file") : replaced[0]}.`);
}

export async function download(store: WorkStore, path: string) {
  const { base, files } = store.getState();
  const { text, base64, copy_of } = editOf(files, path) ?? {};
  const own = base64 == null ? text : fromBase64(base64);
  saveAs(own == null ? await savedBytes(base, copy_of ?? path) : new Blob([own]), nameOf(path));
}
