import { FolderPlus, type LucideIcon, Paperclip } from "lucide-react";
import { type ChangeEvent, useRef } from "react";
import { IconButton } from "../controls/Button";
import { chosenFiles } from "./picking";
import { attach } from "./uploads";

export function AttachButtons() {
  return (
    <>
      <Chooser icon={Paperclip} label="Attach files" />
      <Chooser icon={FolderPlus} label="Attach a folder" webkitdirectory="" />
    </>
  );
}

type Props = { icon: LucideIcon; label: string; webkitdirectory?: "" };

function Chooser({ icon, label, ...kind }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <IconButton icon={icon} label={label} onClick={() => input.current?.click()} />
      <input ref={input} hidden type="file" multiple onChange={attachChosen} {...kind} />
    </>
  );
}

function attachChosen({ target }: ChangeEvent<HTMLInputElement>) {
  attach(chosenFiles(target.files ?? []));
  target.value = ""; // Or choosing the same file again, once corrected, would be no change.
}
