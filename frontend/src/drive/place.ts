/** Where in the drive a person is. It is in the address, so Back and a reload both work. */

import { encodedPath } from "../files/paths";
import { links } from "../shell/route";

const FOLDER = `${links.drive}/in/`;

export const BIN_LINK = `${links.drive}/bin`;

export function folderLink(folder: string): string {
  return folder ? FOLDER + encodedPath(folder) : links.drive;
}

export function folderInView(): string {
  const path = location.hash.startsWith(FOLDER) ? location.hash.slice(FOLDER.length) : "";
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export const isBinInView = () => location.hash === BIN_LINK;
