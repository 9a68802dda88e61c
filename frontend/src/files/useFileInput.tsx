import { type ChangeEvent, type ComponentProps, useRef } from "react";
import type { Picked } from "./batch";
import { chosenFiles } from "./picking";

type Kind = Pick<ComponentProps<"input">, "multiple" | "accept"> & { webkitdirectory?: "" };

/** The browser's file chooser. `input` must be on the page for `choose` to open it. */
export function useFileInput(onPicked: (picked: Picked[]) => void, kind: Kind) {
  const ref = useRef<HTMLInputElement>(null);

  function take({ target }: ChangeEvent<HTMLInputElement>) {
    const picked = chosenFiles(target.files ?? []);
    target.value = ""; // Or choosing the same file again, once corrected, would be no change.
    if (picked.length) onPicked(picked);
  }

  return {
    choose: () => ref.current?.click(),
    input: <input ref={ref} hidden type="file" onChange={take} {...kind} />,
  };
}
