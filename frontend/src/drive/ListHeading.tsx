import { useMutation } from "@tanstack/react-query";
import { ArrowDown, ArrowUp, Download, FolderInput, Trash2 } from "lucide-react";
import { IconButton } from "../controls/Button";
import { Spinner } from "../controls/Spinner";
import { folderOf, nameOf } from "../files/paths";
import { warnOfFailure } from "../shell/Notices";
import { openOverlay } from "../shell/overlay";
import { downloadAsZip, moveToBin } from "./changes";
import type { Order } from "./items";

const COLUMNS = {
  name: { label: "Name", shape: "flex flex-1" },
  savedAt: { label: "Saved", shape: "hidden w-28 @xl:flex" },
  size: { label: "Size", shape: "mr-9 hidden w-20 justify-end pr-2 @md:flex" },
};

export function Sorting({ order, onOrder }: { order: Order; onOrder: (order: Order) => void }) {
  return (Object.keys(COLUMNS) as Order["by"][]).map((by) => {
    const { label, shape } = COLUMNS[by];
    const isInUse = by === order.by;
    const Arrow = (by === "name") === order.isReversed ? ArrowDown : ArrowUp;
    return (
      <button
        key={by}
        type="button"
        aria-label={`Sort by ${label}`}
        aria-pressed={isInUse}
        onClick={() => onOrder({ by, isReversed: isInUse && !order.isReversed })}
        className={`h-9 items-center gap-1 rounded-lg text-xs font-medium text-soft hover:text-ink ${shape}`}
      >
        {label} {isInUse && <Arrow className="size-3" />}
      </button>
    );
  });
}

export function SelectionActions({ paths, isFixed }: { paths: string[]; isFixed: boolean }) {
  const work = useMutation({
    mutationFn: (act: () => Promise<unknown>) => act(),
    onError: warnOfFailure,
  });
  const zipName = nameOf(folderOf(paths[0] ?? "")) || "Drive";
  return (
    <>
      <p role="status" className="flex flex-1 items-center gap-2 text-sm font-medium">
        {paths.length.toLocaleString("en")} selected {work.isPending && <Spinner />}
      </p>
      <IconButton
        icon={Download}
        label="Download as a zip"
        disabled={work.isPending}
        onClick={() => work.mutate(() => downloadAsZip(paths, zipName))}
      />
      <IconButton
        icon={FolderInput}
        label="Move"
        disabled={isFixed || work.isPending}
        onClick={() => openOverlay({ name: "move", paths })}
      />
      <IconButton
        icon={Trash2}
        label="Move to the bin"
        disabled={isFixed || work.isPending}
        onClick={() => work.mutate(() => moveToBin(paths))}
      />
    </>
  );
}
