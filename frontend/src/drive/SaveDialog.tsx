import { HardDrive } from "lucide-react";
import { useId, useState } from "react";
import { Refusal } from "../api/client";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { Field } from "../controls/Field";
import { foldersOf } from "../files/entries";
import { announce } from "../shell/Notices";
import { closeOverlay, openOverlay } from "../shell/overlay";
import { counted } from "../wording";
import { useDrive, useSaveToDrive } from "./queries";

type Props = { conversation: string; paths: string[] };

export function SaveButton(files: Props) {
  return (
    <Button look="quiet" onClick={() => openOverlay({ name: "save", ...files })}>
      <HardDrive /> Save to drive
    </Button>
  );
}

export function SaveDialog({ conversation, paths }: Props) {
  const [folder, setFolder] = useState("");
  const suggestions = useId();
  const folders = foldersOf(useDrive().data?.files ?? []);
  const saving = useSaveToDrive();
  const clashes = saving.error instanceof Refusal && saving.error.status === 409;

  function save(replace: boolean) {
    const onSuccess = (saved: { folder: string }) => {
      closeOverlay();
      announce(`Saved ${counted(paths.length, "file")} to ${saved.folder}.`);
    };
    saving.mutate({ conversation, paths, folder: folder.trim(), replace }, { onSuccess });
  }

  return (
    <Dialog title="Save to drive" onClose={closeOverlay}>
      <form action={() => save(false)} className="space-y-4">
        <p className="text-sm text-soft">
          Keep {counted(paths.length, "file")} on the drive, for any conversation to use.
        </p>
        <Field
          label="Folder"
          hint="Leave it empty for the top of the drive. Attached folders keep their names."
        >
          {(labelled) => (
            <input
              {...labelled}
              list={suggestions}
              className="input"
              value={folder}
              onChange={(event) => {
                setFolder(event.target.value);
                saving.reset();
              }}
            />
          )}
        </Field>
        <datalist id={suggestions}>
          {folders.map((path) => (
            <option key={path} value={path} />
          ))}
        </datalist>
        <Failure of={saving.error}>
          {clashes && !saving.variables?.replace && (
            <Button onClick={() => save(true)}>Replace</Button>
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
