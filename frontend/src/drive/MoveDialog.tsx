import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { folderOf } from "../files/paths";
import { closeOverlay, useOverlay } from "../shell/overlay";
import { moveInto } from "./changes";
import { FolderChoice, tidied } from "./FolderChoice";
import { spoken } from "./items";

export function MoveDialog({ paths }: { paths: string[] }) {
  const from = folderOf(paths[0] ?? "");
  const [folder, setFolder] = useState(from);
  const moving = useMutation({
    mutationFn: () => moveInto(tidied(folder), paths),
    // A question about a taken name may have come in this dialog's place.
    onSuccess: () => useOverlay.getState()?.name === "move" && closeOverlay(),
  });
  return (
    <Dialog title={`Move ${spoken(paths)}`} onClose={closeOverlay}>
      <form action={() => moving.mutate()} className="space-y-4">
        <FolderChoice folder={folder} onChange={setFolder} except={paths} />
        <Failure of={moving.error} />
        <div className="flex justify-end gap-2">
          <Button onClick={closeOverlay}>Cancel</Button>
          <Button
            type="submit"
            look="primary"
            busy={moving.isPending}
            disabled={tidied(folder) === from}
          >
            Move here
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
