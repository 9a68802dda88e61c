import { Chip } from "../files/Chip";
import { type Entry, entriesOf } from "../files/entries";
import { fileAddress } from "../files/queries";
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
      className="mb-2 flex max-h-56 max-w-[85%] flex-wrap items-end justify-end gap-1.5 overflow-y-auto"
    >
      {entriesOf(paths.map((path) => ({ path }))).map((entry) => (
        <Chip
          key={entry.path}
          entry={entry}
          address={fileAddress(conversation, entry.path)}
          onOpen={() => open(entry)}
        />
      ))}
    </ul>
  );
}
