import { Folder, X } from "lucide-react";
import { useState } from "react";
import { FileIcon, isPicture } from "../previews/FileIcon";
import { counted } from "../wording";
import type { Entry } from "./entries";

type Props = {
  entry: Entry;
  /** Where its bytes are, once they have arrived. A picture then shows as itself. */
  address?: string;
  onOpen?: () => void;
  onRemove?: () => void;
};

export function Chip({ entry, address, onOpen, onRemove }: Props) {
  const { name, isFolder, files } = entry;
  const [isBroken, setBroken] = useState(false);
  const Opener = onOpen ? "button" : "span";
  const opening = { type: onOpen && ("button" as const), onClick: onOpen, title: name };
  const remove = (look: string) =>
    onRemove && (
      <button
        type="button"
        aria-label={`Remove ${name}`}
        onClick={onRemove}
        className={`rounded-lg p-1.5 text-soft hover:text-ink ${look}`}
      >
        <X className="size-3.5" />
      </button>
    );

  if (address && !isFolder && isPicture(name) && !isBroken) {
    return (
      <li className="relative">
        <Opener {...opening} className="block rounded-xl">
          <img
            src={address}
            alt=""
            loading="lazy"
            onError={() => setBroken(true)}
            className="h-24 max-w-48 min-w-16 rounded-xl border bg-white object-cover"
          />
          <span className="sr-only">{name}</span>
        </Opener>
        {remove("absolute top-1 right-1 border bg-card")}
      </li>
    );
  }
  return (
    <li className="flex h-9 max-w-full items-center gap-2 rounded-xl border bg-card px-3 text-sm">
      <Opener
        {...opening}
        className="flex h-full min-w-0 items-center gap-2 rounded-lg enabled:hover:underline"
      >
        {isFolder ? (
          <Folder className="text-accent" />
        ) : (
          <FileIcon name={name} className="text-accent" />
        )}
        <span className="truncate">{name}</span>
      </Opener>
      {isFolder && <span className="shrink-0 text-soft">{counted(files.length, "file")}</span>}
      {remove("-mr-2 -ml-1 hover:bg-ink/5")}
    </li>
  );
}
