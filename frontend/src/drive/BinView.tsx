import { useMutation } from "@tanstack/react-query";
import { Folder, Trash2, Undo2, X } from "lucide-react";
import type { Schemas } from "../api/client";
import { Button, IconButton } from "../controls/Button";
import { Empty } from "../controls/Empty";
import { Loaded } from "../controls/Loaded";
import { useFirstFew } from "../controls/useFirstFew";
import { When } from "../controls/When";
import { folderOf, nameOf } from "../files/paths";
import { FileIcon } from "../previews/FileIcon";
import { warnOfFailure } from "../shell/Notices";
import { openOverlay } from "../shell/overlay";
import { capitalised, counted, fileSize } from "../wording";
import { deleteForGood, emptyBin, restore } from "./changes";
import { useBin } from "./queries";

type Binned = Schemas["Binned"];

const WHAT_COMES_HERE = "What is deleted or replaced on the drive waits here, to be restored.";

export function BinView() {
  return (
    <Loaded query={useBin()}>
      {(binned) =>
        binned.length ? (
          <Contents binned={binned} />
        ) : (
          <Empty icon={Trash2} title="The bin is empty" text={WHAT_COMES_HERE} />
        )
      }
    </Loaded>
  );
}

function Contents({ binned }: { binned: Binned[] }) {
  const { shown, more } = useFirstFew(binned);
  const empty = () => confirm(counted(binned.length, "item"), () => emptyBin(binned[0]?.at));
  return (
    <>
      <div className="flex items-center justify-between gap-3">
        <p className="text-sm/6 text-soft">{WHAT_COMES_HERE}</p>
        <Button onClick={empty}>Empty the bin</Button>
      </div>
      <div className="card p-1.5">
        <ul aria-label="In the bin">
          {shown.map((one) => (
            <Row key={one.id} {...one} />
          ))}
        </ul>
        {more}
      </div>
    </>
  );
}

function Row({ id, path, is_folder, files, size, reason, at }: Binned) {
  const name = nameOf(path);
  const restoring = useMutation({ mutationFn: () => restore(id), onError: warnOfFailure });
  return (
    <li aria-label={name} className="flex items-center gap-1 py-1.5 pl-3 text-sm">
      {is_folder ? (
        <Folder className="text-accent" />
      ) : (
        <FileIcon name={name} className="text-soft" />
      )}
      <div className="ml-2 min-w-0 flex-1">
        <p>{name}</p>
        <p className="text-xs/5 text-soft">
          {capitalised(reason)} in {folderOf(path) || "All files"} · <When at={at} /> ·{" "}
          {is_folder ? counted(files, "file") : fileSize(size)}
        </p>
      </div>
      <Button look="quiet" busy={restoring.isPending} onClick={() => restoring.mutate()}>
        <Undo2 /> Restore
      </Button>
      <IconButton
        icon={X}
        label={`Delete ${name} for good`}
        onClick={() => confirm(`“${name}”`, () => deleteForGood(id))}
      />
    </li>
  );
}

function confirm(what: string, remove: () => Promise<unknown>) {
  const consequence = "This cannot be undone.";
  const removal = { verb: "Delete", what: `${what} for good`, consequence, remove };
  openOverlay({ name: "removal", removal });
}
