import { byName } from "./paths";

export type Listed = { path: string; size?: number };

/** A file, or a folder with every file under it. */
export type Entry = { name: string; path: string; isFolder: boolean; files: Listed[] };

/** What lies directly in the folder `within`, which holds all of `files`. Folders come first. */
export function entriesOf(files: Listed[], within = ""): Entry[] {
  const prefix = within && `${within}/`;
  const entries = new Map<string, Entry>();
  for (const file of files) {
    const [name = "", ...deeper] = file.path.slice(prefix.length).split("/");
    const entry = entries.get(name) ?? {
      name,
      path: prefix + name,
      isFolder: deeper.length > 0,
      files: [],
    };
    entry.files.push(file);
    entries.set(name, entry);
  }
  return [...entries.values()].sort((a, b) => +b.isFolder - +a.isFolder || byName(a.name, b.name));
}

/** Every folder that these files lie under, at any depth. */
export function foldersOf(files: Listed[], within = ""): string[] {
  return entriesOf(files, within)
    .filter(({ isFolder }) => isFolder)
    .flatMap(({ path, files }) => [path, ...foldersOf(files, path)]);
}
