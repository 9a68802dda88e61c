import { ChevronRight, Folder } from "lucide-react";
import { type ReactNode, useState } from "react";
import { FileIcon } from "../previews/FileIcon";
import { counted, fileSize } from "../wording";
import { type Entry, entriesOf, type Listed } from "./entries";

type Extra = { onOpen: (file: Entry) => void; beside: (entry: Entry) => ReactNode };

export function FileTree({
  files,
  within,
  ...extra
}: { files: Listed[]; within?: string } & Extra) {
  const entries = entriesOf(files, within);
  return (
    <ul className={within ? "ml-4.5 border-l pl-2" : undefined}>
      {entries.map((entry) => (
        <Branch key={entry.path} entry={entry} isAlone={entries.length === 1} {...extra} />
      ))}
    </ul>
  );
}

function Branch({ entry, isAlone, ...extra }: { entry: Entry; isAlone: boolean } & Extra) {
  const [open, setOpen] = useState(isAlone);
  const { name, path, isFolder, files } = entry;
  return (
    <li>
      <div className="flex items-center">
        {isFolder ? (
          <button type="button" className="row" aria-expanded={open} onClick={() => setOpen(!open)}>
            <Folder className="text-accent" />
            <span className="font-medium">{name}</span>
            <ChevronRight className={`size-3.5 text-soft ${open ? "rotate-90" : ""}`} />
            <span className="ml-auto shrink-0 text-soft">{counted(files.length, "file")}</span>
          </button>
        ) : (
          <button type="button" className="row" onClick={() => extra.onOpen(entry)}>
            <FileIcon name={name} className="text-soft" />
            <span>{name}</span>
            <span className="ml-auto shrink-0 text-soft">{fileSize(files[0]?.size ?? 0)}</span>
          </button>
        )}
        {extra.beside(entry)}
      </div>
      {isFolder && open && <FileTree files={files} within={path} {...extra} />}
    </li>
  );
}
