/** Turning the files that a person picked into the one file that the server takes. */

import { downloadZip } from "client-zip";
import type { Picked } from "../../files/batch";
import { fileSize } from "../../wording";

const MAY_HOLD_A_SKILL = /(^|\/)skill[^/]*\.(md|txt)$|\.(zip|skill|tar|t?gz|t?bz2|t?xz)$/i;
// The server's own limit. It could refuse only once the whole zip had been made.
const MOST_PACKED_BYTES = 500e6;

/** Other hidden folders stay: skills are often under `.claude`. */
export const isLeftOut = (name: string) =>
  [".git", "node_modules", ".venv", "__pycache__"].includes(name);

export async function packed(picked: Picked[]): Promise<File> {
  const kept = picked.filter(({ path }) => !path.split("/").some(isLeftOut));
  const [first, ...others] = kept;
  if (first && !others.length && !first.path.includes("/")) return first.file;
  if (!kept.some(({ path }) => MAY_HOLD_A_SKILL.test(path))) {
    throw new Error(
      "There is no SKILL.md among those files, so they are not a skill. Choose the folder that has one, or the archive that you downloaded.",
    );
  }
  return new File([await zipped(kept)], nameFor(kept));
}

function nameFor(files: Picked[]): string {
  const [top = "", ...others] = new Set(files.map(({ path }) => path.split("/")[0]));
  return others.length ? "your files" : top;
}

async function zipped(files: Picked[]): Promise<Blob> {
  const bytes = files.reduce((sum, { file }) => sum + file.size, 0);
  if (bytes > MOST_PACKED_BYTES) {
    throw new Error(
      `Those files come to ${fileSize(bytes)}, and the most is ${fileSize(MOST_PACKED_BYTES)}. Choose only the skill’s own folder.`,
    );
  }
  return downloadZip(members(files))
    .blob()
    .catch(() => {
      throw new Error("One of those files could not be read. Check that they open, and try again.");
    });
}

/** A browser is not told which files may be run, so a first line of `#!` stands for that. */
async function* members(files: Picked[]) {
  for (const { path, file } of files) {
    const input = new Uint8Array(await file.arrayBuffer());
    const isProgram = String.fromCharCode(...input.subarray(0, 2)) === "#!";
    yield { name: path, input, mode: isProgram ? 0o755 : 0o644 };
  }
}
