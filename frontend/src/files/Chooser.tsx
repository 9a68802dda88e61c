import type { LucideIcon } from "lucide-react";
import { type ChangeEvent, useRef } from "react";
import { IconButton } from "../controls/Button";
import { chosenFiles } from "./picking";
import { attach } from "./uploads";

type Props = {
  icon: LucideIcon;
  label: string;
  webkitdirectory?: "";
  /** The path of an attached file, whose place the chosen one takes. */
  replacing?: string;
  onChosen?: () => void;
};

/** A button that opens the browser's file chooser, and attaches what is chosen. */
export function Chooser({ icon, label, replacing, onChosen, ...kind }: Props) {
  const input = useRef<HTMLInputElement>(null);

  function attachChosen({ target }: ChangeEvent<HTMLInputElement>) {
    const picked = chosenFiles(target.files ?? []);
    if (picked.length) attach(picked.map(({ path, file }) => ({ path: replacing ?? path, file })));
    target.value = ""; // Or choosing the same file again, once corrected, would be no change.
    onChosen?.();
  }

  return (
    <>
      <IconButton icon={icon} label={label} onClick={() => input.current?.click()} />
      <input
        ref={input}
        hidden
        type="file"
        multiple={!replacing}
        accept={replacing?.match(/\.[^./]+$/)?.[0]}
        onChange={attachChosen}
        {...kind}
      />
    </>
  );
}
