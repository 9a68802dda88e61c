import { Trash2, Upload } from "lucide-react";
import { IconButton } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { Loaded } from "../controls/Loaded";
import { SaveButton } from "../drive/SaveDialog";
import { openPreview } from "../previews/open";
import { closeOverlay } from "../shell/overlay";
import { Chooser } from "./Chooser";
import type { Entry } from "./entries";
import { FileTree } from "./FileTree";
import { useStatedLimit } from "./limit";
import { useAttached, useRemove } from "./queries";

export function FilesDialog({ conversation }: { conversation: string }) {
  const attached = useAttached(conversation);
  const remove = useRemove(conversation);
  const preview = ({ name, path }: Entry) => openPreview({ name, source: { conversation, path } });
  // Replacing closes the dialog, which would hide how the upload goes.
  const actions = ({ name, path, isFolder }: Entry) => (
    <>
      {!isFolder && (
        <Chooser icon={Upload} label={`Replace ${name}`} replacing={path} onChosen={closeOverlay} />
      )}
      <IconButton
        icon={Trash2}
        label={`Remove ${name}`}
        disabled={remove.isPending}
        onClick={() => remove.mutate([path])}
      />
    </>
  );
  return (
    <Dialog title="Attached files" onClose={closeOverlay}>
      <Loaded query={attached}>
        {(files) =>
          files.length ? (
            <>
              <div className="max-h-[55dvh] overflow-y-auto rounded-xl border p-1">
                <FileTree files={files} onOpen={preview} beside={actions} />
              </div>
              <SaveButton conversation={conversation} paths={files.map(({ path }) => path)} />
            </>
          ) : (
            <p className="text-sm text-soft">
              Nothing is attached. Drop files or folders anywhere on the page.
            </p>
          )
        }
      </Loaded>
      <p className="text-xs text-soft">{useStatedLimit()}</p>
      <Failure of={remove.error} />
    </Dialog>
  );
}
