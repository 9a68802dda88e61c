import { FileText, Folder, X } from "lucide-react";
import { counted } from "../wording";
import type { Entry } from "./entries";

export function Chip({ entry, onRemove }: { entry: Entry; onRemove?: () => void }) {
  const Icon = entry.isFolder ? Folder : FileText;
  return (
    <li className="flex h-9 max-w-full items-center gap-2 rounded-xl border bg-card px-3 text-sm">
      <Icon className="text-accent" />
      <span className="truncate" title={entry.name}>
        {entry.name}
      </span>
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
