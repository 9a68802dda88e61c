import { Chip } from "../files/Chip";
import { type Entry, entriesOf } from "../files/entries";
import { openPreview } from "../previews/open";
import { openOverlay } from "../shell/overlay";
import { useRoute } from "../shell/route";

export function SentFiles({ paths }: { paths: string[] }) {
  const { conversation = "" } = useRoute();
  const open = ({ isFolder, name, path }: Entry) =>
    isFolder
      ? openOverlay({ name: "files", conversation })
      : openPreview({ name, source: { conversation, path } });
  return (
    <ul
      aria-label="Sent files"
      className="mb-2 flex max-h-44 max-w-[85%] flex-wrap justify-end gap-1.5 overflow-y-auto"
    >
      {entriesOf(paths.map((path) => ({ path }))).map((entry) => (
        <Chip key={entry.path} entry={entry} onOpen={() => open(entry)} />
      ))}
    </ul>
  );
}
