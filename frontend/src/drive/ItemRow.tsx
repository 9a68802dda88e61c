import { Download, Folder, FolderInput, FolderSync, Pencil, Trash2 } from "lucide-react";
import { Badge } from "../controls/Badge";
import { Menu, MenuItem } from "../controls/Menu";
import { When } from "../controls/When";
import { FileIcon } from "../previews/FileIcon";
import { openPreview } from "../previews/open";
import { warnOfFailure } from "../shell/Notices";
import { openOverlay } from "../shell/overlay";
import { counted, fileSize } from "../wording";
import { moveToBin, rename } from "./changes";
import { draggable, useDropTarget } from "./dragging";
import type { Item } from "./items";
import { folderLink } from "./place";
import { driveAddress } from "./queries";

type Props = {
  item: Item;
  isReadOnly: boolean;
  isSelected: boolean;
  onSelect: (isRange: boolean) => void;
  /** What goes along if this row is dragged. */
  dragged: () => string[];
};

export function ItemRow({ item, isReadOnly, isSelected, onSelect, dragged }: Props) {
  const { path, name, isFolder, size, savedAt, attachment } = item;
  const isFixed = isReadOnly || !!attachment;
  const dropping = useDropTarget(isFolder && !isReadOnly ? path : null);
  return (
    <li
      aria-label={name}
      className="flex items-center rounded-lg text-sm hover:bg-ink/4 has-checked:bg-accent/8 data-over:bg-accent/15"
      {...(!isFixed && draggable(dragged))}
      {...dropping}
    >
      <label className="grid size-10 shrink-0 place-content-center">
        <input
          type="checkbox"
          aria-label={`Select ${name}`}
          className="size-4"
          checked={isSelected}
          onChange={({ nativeEvent }) => onSelect((nativeEvent as MouseEvent).shiftKey)}
        />
      </label>
      {isFolder ? <FolderName {...item} /> : <FileName {...item} />}
      <span className="hidden w-28 shrink-0 text-soft @xl:block">
        {savedAt && <When at={savedAt} />}
      </span>
      <span className="hidden w-20 shrink-0 pr-2 text-right text-soft tabular-nums @md:block">
        {savedAt && fileSize(size)}
      </span>
      <Menu label={`Actions for ${name}`}>
        <MenuItem icon={Download} href={driveAddress(path)}>
          {isFolder ? "Download as a zip" : "Download"}
        </MenuItem>
        {!isFixed && <Changes {...item} />}
      </Menu>
    </li>
  );
}

const NAME = "flex min-h-11 min-w-0 flex-1 items-center gap-3 rounded-lg py-1.5 pr-3 text-left";

function FileName({ name, path }: Item) {
  const open = () => openPreview({ name, source: { drive: path } });
  return (
    <button type="button" className={NAME} onClick={open}>
      <FileIcon name={name} className="text-soft" />
      <span className="line-clamp-2">{name}</span>
    </button>
  );
}

function FolderName({ name, path, inside, attachment }: Item) {
  const Icon = attachment ? FolderSync : Folder;
  const glimpse = `${counted(inside.length, "file")}: ${inside.slice(0, 3).join(", ")}`;
  const isUnknown = attachment && (attachment.problem || !attachment.is_listed);
  return (
    <div className={`relative ${NAME}`}>
      <Icon className="text-accent" />
      <div className="min-w-0">
        <p className="flex flex-wrap items-center gap-x-2">
          <a
            href={folderLink(path)}
            draggable={false}
            className="truncate font-medium after:absolute after:inset-0"
          >
            {name}
          </a>
          {attachment && (
            <Badge tone="quiet">{attachment.read_only ? "Read-only" : "Attached"}</Badge>
          )}
        </p>
        <p className="truncate text-xs text-soft">
          {inside.length ? glimpse : !isUnknown && "No files"}
        </p>
      </div>
    </div>
  );
}

function Changes({ name, path }: Item) {
  const naming = {
    title: `Rename “${name}”`,
    verb: "Rename",
    was: name,
    give: (given: string) => rename(path, given),
  };
  return (
    <>
      <MenuItem icon={Pencil} onSelect={() => openOverlay({ name: "naming", naming })}>
        Rename
      </MenuItem>
      <MenuItem icon={FolderInput} onSelect={() => openOverlay({ name: "move", paths: [path] })}>
        Move
      </MenuItem>
      <MenuItem icon={Trash2} onSelect={() => moveToBin([path]).catch(warnOfFailure)}>
        Move to the bin
      </MenuItem>
    </>
  );
}
