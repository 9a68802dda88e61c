import { FolderPlus, FolderUp, Upload } from "lucide-react";
import { Button, IconButton } from "../controls/Button";
import type { Picked } from "../files/batch";
import { joined } from "../files/paths";
import { useFileInput } from "../files/useFileInput";
import { openOverlay } from "../shell/overlay";
import { makeFolder } from "./changes";
import { upload } from "./transfers";

/** The ways to put something in a folder. */
export function Additions({ folder }: { folder: string }) {
  const send = (picked: Picked[]) => upload(folder, picked);
  const files = useFileInput(send, { multiple: true });
  const wholeFolder = useFileInput(send, { webkitdirectory: "" });
  const naming = {
    title: "New folder",
    verb: "Create",
    give: (name: string) => makeFolder(joined(folder, name)),
  };
  return (
    <div className="flex gap-2">
      <Button onClick={() => openOverlay({ name: "naming", naming })}>
        <FolderPlus /> New folder
      </Button>
      <IconButton
        look="plain"
        icon={FolderUp}
        label="Upload a folder"
        onClick={wholeFolder.choose}
      />
      <Button look="primary" onClick={files.choose}>
        <Upload /> Upload files
      </Button>
      {files.input}
      {wholeFolder.input}
    </div>
  );
}
