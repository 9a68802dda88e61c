import { useMutation } from "@tanstack/react-query";
import { HardDrive } from "lucide-react";
import { useState } from "react";
import { about, api, body, type Schemas } from "../api/client";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { announce } from "../shell/Notices";
import { closeOverlay, openOverlay } from "../shell/overlay";
import { counted } from "../wording";
import { isTaken } from "./changes";
import { FolderChoice, tidied } from "./FolderChoice";
import { refreshDrive } from "./queries";

/** Files of a conversation, or one that was handed over. */
export type Savable =
  { conversation: string; paths: string[] } | { delivery: string; name: string };

type Choice = Omit<Schemas["SaveWish"], "folder">;

export function SaveButton(what: Savable) {
  return (
    <Button look="quiet" title="Save to drive" onClick={() => openOverlay({ name: "save", what })}>
      <HardDrive /> <span className="@max-md:sr-only">Save to drive</span>
    </Button>
  );
}

export function SaveDialog({ what }: { what: Savable }) {
  const [folder, setFolder] = useState("");
  const saving = useMutation({
    mutationFn: (choice: Choice) => save(what, { folder: tidied(folder), ...choice }),
    onSuccess(news) {
      closeOverlay();
      announce(news);
      refreshDrive();
    },
  });
  const choose = (chosen: string) => {
    setFolder(chosen);
    saving.reset();
  };
  return (
    <Dialog title="Save to drive" onClose={closeOverlay}>
      <form action={() => saving.mutate({})} className="space-y-4">
        <p className="text-sm text-soft">
          Keep {"delivery" in what ? `“${what.name}”` : counted(what.paths.length, "file")} on the
          drive, for any conversation to use.
        </p>
        <FolderChoice folder={folder} onChange={choose} />
        <Failure of={saving.error}>
          {isTaken(saving.error) && (
            <>
              <Button onClick={() => saving.mutate({ replace: true })}>Replace</Button>
              <Button onClick={() => saving.mutate({ keep_both: true })}>Keep both</Button>
            </>
          )}
        </Failure>
        <div className="flex justify-end gap-2">
          <Button onClick={closeOverlay}>Cancel</Button>
          <Button type="submit" look="primary" busy={saving.isPending}>
            Save
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

/** It gives the news to tell. */
async function save(what: Savable, wish: Schemas["SaveWish"]): Promise<string> {
  if ("delivery" in what) {
    const asked = { ...about(what.delivery), body: wish };
    return `Saved drive/${(await body(api.POST("/api/drive/deliveries/{id}", asked))).path}.`;
  }
  const { folder } = await body(api.POST("/api/drive", { body: { ...what, ...wish } }));
  return `Saved ${counted(what.paths.length, "file")} to ${folder}.`;
}
