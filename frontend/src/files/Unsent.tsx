import { Waiting } from "../controls/Spinner";
import { SaveButton } from "../drive/SaveDialog";
import { openPreview } from "../previews/open";
import { warnOfFailure } from "../shell/Notices";
import { useRoute } from "../shell/route";
import { counted } from "../wording";
import { Chip } from "./Chip";
import { type Entry, entriesOf } from "./entries";
import { fileAddress, useRemove, useUnsent } from "./queries";
import { useUploads } from "./uploads";

/** The files that will go with the next message. */
export function Unsent() {
  const { conversation = "" } = useRoute();
  const uploads = useUploads(conversation);
  const arrived = useUnsent(conversation);
  const remove = useRemove(conversation);

  const coming = uploads.flatMap(({ paths }) => paths);
  const ended = uploads.reduce((sum, batch) => sum + batch.ended, 0);
  const paths = [...new Set([...arrived.map(({ path }) => path), ...coming])];
  if (!paths.length && !uploads.length) return null;

  // File by file, since a folder of the same name may hold others that were sent before.
  const takeBack = ({ files }: Entry) =>
    remove.mutate(
      files.map(({ path }) => path),
      { onError: warnOfFailure },
    );
  const preview = ({ name, path }: Entry) => openPreview({ name, source: { conversation, path } });
  const isSettled = !uploads.length && !remove.isPending;
  return (
    <div className="flex flex-wrap items-start justify-between gap-1.5 p-1">
      <ul
        aria-label="Files to send"
        className="flex max-h-[min(12rem,25dvh)] min-w-0 flex-1 basis-64 flex-wrap items-end gap-1.5 overflow-y-auto"
      >
        {entriesOf(paths.map((path) => ({ path }))).map((entry) => (
          <Chip
            key={entry.path}
            entry={entry}
            address={
              coming.includes(entry.path) ? undefined : fileAddress(conversation, entry.path)
            }
            onOpen={isSettled && !entry.isFolder ? () => preview(entry) : undefined}
            onRemove={isSettled ? () => takeBack(entry) : undefined}
          />
        ))}
      </ul>
      {uploads.length ? (
        <Waiting>
          {coming.length
            ? `Uploaded ${ended} of ${counted(coming.length, "file")}`
            : "Finding the files…"}
        </Waiting>
      ) : (
        <SaveButton conversation={conversation} paths={paths} />
      )}
    </div>
  );
}
