import { FileText, Folder, X } from "lucide-react";
import { counted } from "../wording";
import type { Entry } from "./entries";

type Props = { entry: Entry; onOpen?: () => void; onRemove?: () => void };

export function Chip({ entry, onOpen, onRemove }: Props) {
  const Icon = entry.isFolder ? Folder : FileText;
  const Name = onOpen ? "button" : "span";
  return (
    <li className="flex h-9 max-w-full items-center gap-2 rounded-xl border bg-card px-3 text-sm">
      <Name
        type={onOpen && "button"}
        onClick={onOpen}
        className="flex h-full min-w-0 items-center gap-2 rounded-lg enabled:hover:underline"
      >
        <Icon className="text-accent" />
        <span className="truncate" title={entry.name}>
          {entry.name}
        </span>
      </Name>
      {entry.isFolder && (
        <span className="shrink-0 text-soft">{counted(entry.files.length, "file")}</span>
      )}
      {onRemove && (
        <button
          type="button"
          aria-label={`Remove ${entry.name}`}
          onClick={onRemove}
          className="-mr-2 -ml-1 rounded-lg p-1.5 text-soft hover:bg-ink/5 hover:text-ink"
        >
          <X className="size-3.5" />
        </button>
      )}
    </li>
  );
}
