import { warnOfFailure } from "../shell/Notices";
/** Moving files by dragging them onto a folder. */

import { type DragEvent, useState } from "react";
import { folderOf, isWithin } from "../files/paths";
import { moveInto } from "./changes";

const TYPE = "application/x-dabhand-drive";

// A browser hides what is being dragged until it is dropped.
let dragged: string[] = [];

export function draggable(paths: () => string[]) {
  return {
    draggable: true,
    onDragStart({ dataTransfer }: DragEvent) {
      dragged = paths();
      dataTransfer.setData(TYPE, "paths");
      dataTransfer.effectAllowed = "move";
    },
  };
}

/** For an element that stands for a folder. It has `data-over` while it would take the drop. */
export function useDropTarget(folder: string | null) {
  const [isOver, setOver] = useState(false);
  if (folder === null) return {};
  const takes = ({ dataTransfer }: DragEvent) =>
    dataTransfer.types.includes(TYPE) &&
    dragged.every((path) => !isWithin(folder, path) && folderOf(path) !== folder);
  return {
    "data-over": isOver || undefined,
    onDragOver(event: DragEvent) {
      if (!takes(event)) return;
      event.preventDefault();
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    onDrop(event: DragEvent) {
      setOver(false);
      if (!takes(event)) return;
      event.preventDefault();
      moveInto(folder, dragged).catch(warnOfFailure);
    },
  };
}
