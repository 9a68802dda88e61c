import type { Schemas } from "../api/client";
import { byName, folderOf, isWithin, joined, nameOf } from "../files/paths";
import { counted } from "../wording";

export type Listing = Schemas["DriveListing"];

/** A file, or a folder with the totals of all that is under it. */
export type Item = {
  path: string;
  name: string;
  isFolder: boolean;
  size: number;
  savedAt: string;
  /** A folder's files, from the folder down. */
  inside: string[];
  attachment?: Schemas["Attachment"];
};

export type Order = { by: "name" | "savedAt" | "size"; isReversed: boolean };

export function itemsIn({ files, folders, attached }: Listing, folder: string): Item[] {
  const items = new Map<string, Item>();
  for (const path of folders.filter((path) => folderOf(path) === folder)) {
    const attachment = attached.find(({ name }) => name === path);
    const name = nameOf(path);
    items.set(path, { path, name, isFolder: true, size: 0, savedAt: "", inside: [], attachment });
  }
  for (const { path, size, saved_at } of files.filter((file) => isWithin(file.path, folder))) {
    const [name = "", ...deeper] = path.slice(joined(folder, "").length).split("/");
    const holder = deeper.length ? items.get(joined(folder, name)) : undefined;
    if (holder) {
      holder.size += size;
      holder.inside.push(deeper.join("/"));
      if (saved_at > holder.savedAt) holder.savedAt = saved_at;
    } else {
      items.set(path, { path, name, isFolder: false, size, savedAt: saved_at, inside: [] });
    }
  }
  return [...items.values()];
}

const COMPARE: Record<Order["by"], (a: Item, b: Item) => number> = {
  name: (a, b) => byName(a.name, b.name),
  savedAt: (a, b) => (Date.parse(b.savedAt) || 0) - (Date.parse(a.savedAt) || 0),
  size: (a, b) => b.size - a.size,
};

/** Folders first. Unless reversed, so do the newest and the largest. */
export function sorted(items: Item[], { by, isReversed }: Order): Item[] {
  const way = isReversed ? -1 : 1;
  return [...items].sort((a, b) => +b.isFolder - +a.isFolder || way * COMPARE[by](a, b));
}

export function isReadOnly({ attached }: Listing, path: string): boolean {
  return attached.some(({ name, read_only }) => read_only && isWithin(path, name));
}

/** "“a.docx”", or "3 items". */
export function spoken(paths: string[]): string {
  return paths.length === 1 ? `“${nameOf(paths[0] ?? "")}”` : counted(paths.length, "item");
}
