import { nameOf } from "../files/paths";
import { openPreview } from "../previews/open";

const DRIVE = "drive/";

/** A passage of a file, which is on the drive unless it is a conversation's own. */
type Located = { path: string; place: string; text: string; conversation?: string };

export const withinDrive = (path: string) => path.slice(DRIVE.length);

export function openSource({ path, place, text, conversation }: Located) {
  const isOwn = conversation && !path.startsWith(DRIVE);
  const source = isOwn ? { conversation, path } : { drive: withinDrive(path) };
  openPreview({ name: nameOf(path), source, passage: { text, place } });
}
