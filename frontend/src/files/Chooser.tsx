import type { LucideIcon } from "lucide-react";
import { IconButton } from "../controls/Button";
import type { Picked } from "./batch";
import { attach } from "./uploads";
import { useFileInput } from "./useFileInput";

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
  function attachChosen(picked: Picked[]) {
    attach(picked.map(({ path, file }) => ({ path: replacing ?? path, file })));
    onChosen?.();
  }

  const accept = replacing?.match(/\.[^./]+$/)?.[0];
  const { choose, input } = useFileInput(attachChosen, { multiple: !replacing, accept, ...kind });
  return (
    <>
      <IconButton icon={icon} label={label} onClick={choose} />
      {input}
    </>
  );
}
