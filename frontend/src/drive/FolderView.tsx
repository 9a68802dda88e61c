import { FolderOpen, FolderX, HardDrive } from "lucide-react";
import { useMemo } from "react";
import { Badge } from "../controls/Badge";
import { buttonClass } from "../controls/Button";
import { Caution } from "../controls/Caution";
import { Empty } from "../controls/Empty";
import { Waiting } from "../controls/Spinner";
import { useStatedLimit } from "../files/limit";
import { isWithin } from "../files/paths";
import { DriveSearch } from "../search/DriveSearch";
import { IndexStatus } from "../search/IndexStatus";
import { Additions } from "./Additions";
import { Breadcrumbs } from "./Breadcrumbs";
import { ItemList } from "./ItemList";
import { isReadOnly, itemsIn, type Listing } from "./items";
import { folderLink } from "./place";

type Props = { drive: Listing; folder: string };

export function FolderView({ drive, folder }: Props) {
  const items = useMemo(() => itemsIn(drive, folder), [drive, folder]);
  const attached = drive.attached.filter(({ name }) => !folder || isWithin(folder, name));
  const isUnsure = attached.some(({ problem, is_listed }) => problem || !is_listed);
  if (folder && !drive.folders.includes(folder) && !isUnsure) return <Gone />;
  return (
    <>
      <DriveSearch />
      <IndexStatus />
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Breadcrumbs folder={folder} />
        {isReadOnly(drive, folder) ? (
          <Badge tone="quiet">Read-only</Badge>
        ) : (
          <Additions folder={folder} />
        )}
      </div>
      {attached.map(({ name, problem, is_listed }) => (
        <div key={name} className="empty:hidden">
          {!is_listed && <Waiting>{`Listing “${name}”…`}</Waiting>}
          {problem && <Caution>{problem}</Caution>}
        </div>
      ))}
      {items.length > 0 && <ItemList drive={drive} items={items} />}
      {!items.length && !isUnsure && <Nothing drive={drive} folder={folder} />}
      <Footnote drive={drive} folder={folder} />
    </>
  );
}

function Nothing({ drive, folder }: Props) {
  const text = isReadOnly(drive, folder)
    ? "Files that are put in it on the host will appear here."
    : "Drop files or folders here, or choose “Upload files”.";
  return folder ? (
    <Empty icon={FolderOpen} title="This folder is empty" text={text} />
  ) : (
    <Empty icon={HardDrive} title="Your drive is empty" text={text} />
  );
}

function Footnote({ drive, folder }: Props) {
  const limit = useStatedLimit();
  const last = drive.last_folder;
  return (
    <p className="text-center text-xs/5 text-soft">
      Any conversation can use the drive’s files. {!isReadOnly(drive, folder) && limit}
      {last && !folder && ` With nothing attached, a report reads the folder last used: ${last}.`}
    </p>
  );
}

function Gone() {
  return (
    <Empty icon={FolderX} title="There is no such folder" text="It may have been moved or deleted.">
      <a href={folderLink("")} className={buttonClass("primary")}>
        Show all files
      </a>
    </Empty>
  );
}
