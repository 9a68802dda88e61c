/** Getting files, with their folder paths, from a drop or from a file chooser. */

import { isClutter, type Picked } from "./batch";

export function chosenFiles(files: Iterable<File>): Picked[] {
  return [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

type Test = (name: string) => boolean;

export async function droppedFiles(
  { items }: DataTransfer,
  isLeftOut: Test = isClutter,
): Promise<Picked[]> {
  // The browser empties `items` once the event is over, so all are taken before any waiting.
  const walks = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    if (entry) return walk(entry, entry.name, isLeftOut);
    const file = item.getAsFile();
    return file ? chosenFiles([file]) : [];
  });
  return (await Promise.all(walks)).flat();
}

async function walk(entry: FileSystemEntry, path: string, isLeftOut: Test): Promise<Picked[]> {
  if (isLeftOut(entry.name)) return [];
  const unreadable = () => {
    throw new Error(`“${path}” could not be read, so nothing was sent. Check that it opens.`);
  };
  if (entry.isFile) {
    const reading = new Promise<File>((got, failed) =>
      (entry as FileSystemFileEntry).file(got, failed),
    );
    return [{ path, file: await reading.catch(unreadable) }];
  }
  const children = await childrenOf(entry as FileSystemDirectoryEntry).catch(unreadable);
  return (
    await Promise.all(children.map((child) => walk(child, `${path}/${child.name}`, isLeftOut)))
  ).flat();
}

/** A reader gives about a hundred at a time, and ends with an empty page. */
async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  while (true) {
    const page = await new Promise<FileSystemEntry[]>((got, failed) =>
      reader.readEntries(got, failed),
    );
    if (!page.length) return children;
    children.push(...page);
  }
}
