import { nameOf } from "../files/paths";
import { openPreview } from "../previews/open";

/** Files on the drive, each of which opens beside the page. */
export function SavedFiles({ paths, onOpen }: { paths: string[]; onOpen?: () => void }) {
  function open(path: string) {
    onOpen?.();
    openPreview({ name: nameOf(path), source: { drive: path.replace(/^drive\//, "") } });
  }
  return paths.map((path) => (
    <button key={path} type="button" className="link block" onClick={() => open(path)}>
      {nameOf(path)}
    </button>
  ));
}
