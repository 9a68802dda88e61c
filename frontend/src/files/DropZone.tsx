import { FolderUp } from "lucide-react";
import { useEffect, useState } from "react";
import { folderInView } from "../drive/place";
import { upload } from "../drive/transfers";
import { check } from "../figures/checking/check";
import { importFiles } from "../library/importing/flow";
import { isLeftOut } from "../library/importing/packing";
import { useRoute } from "../shell/route";
import { useTakers } from "./dropping";
import { useStatedLimit } from "./limit";
import { nameOf } from "./paths";
import { droppedFiles } from "./picking";
import { attach } from "./uploads";

/** Makes the whole window take files and folders. */
export function DropZone() {
  return useFileDrag() && <Invitation />;
}

function Invitation() {
  const { view } = useRoute();
  const folder = nameOf(folderInView());
  const limit = useStatedLimit();
  const toAttach = ["Drop files or folders to attach them", limit];
  const taker = useTakers().at(-1);
  const byView = {
    chat: toAttach,
    tools: toAttach,
    runs: toAttach,
    drive: [
      `Drop files or folders to upload them to ${folder ? `“${folder}”` : "the drive"}`,
      limit,
    ],
    check: ["Drop a file to check it", limit],
    library: ["Drop a skill to import it", "You review it before Dabhand can use it."],
  };
  const [invitation, hint] = taker ? [taker.invitation, limit] : byView[view];
  return (
    <div className="pointer-events-none fixed inset-0 z-30 bg-page/90 p-4">
      <div className="grid h-full place-content-center justify-items-center gap-3 rounded-3xl border-2 border-dashed border-accent">
        <FolderUp className="size-10 text-accent" />
        <p className="px-4 text-center text-lg font-medium">{invitation}</p>
        <p className="text-sm text-soft">{hint}</p>
      </div>
    </div>
  );
}

function useFileDrag(): boolean {
  // Each element that the pointer crosses has its own enter and leave, so they are counted.
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const leaving = new AbortController();
    function on(
      name: "dragenter" | "dragleave" | "dragover" | "drop",
      act?: (dragged: DataTransfer) => void,
    ) {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        act?.(event.dataTransfer);
      };
      addEventListener(name, listener, { signal: leaving.signal });
    }
    on("dragenter", () => setDepth((now) => now + 1));
    on("dragleave", () => setDepth((now) => Math.max(0, now - 1)));
    on("dragover");
    on("drop", (dragged) => {
      setDepth(0);
      const { view } = useRoute.getState();
      const taker = useTakers.getState().at(-1);
      if (taker) taker.take(dragged);
      else if (view === "drive") upload(folderInView(), droppedFiles(dragged));
      else if (view === "check") void check(droppedFiles(dragged));
      else if (view === "library") void importFiles(droppedFiles(dragged, isLeftOut));
      else attach(droppedFiles(dragged));
    });
    return () => leaving.abort();
  }, []);
  return depth > 0;
}
