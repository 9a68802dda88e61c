import { Search } from "lucide-react";
import { useEffect, useState } from "react";
import type { Schemas } from "../api/client";
import { Badge } from "../controls/Badge";
import { Loaded } from "../controls/Loaded";
import { folderOf, nameOf } from "../files/paths";
import { counted } from "../wording";
import { useHits, useIndex } from "./queries";
import { openSource, withinDrive } from "./source";

const PAUSE_MS = 300;

export function DriveSearch() {
  const [typed, setTyped] = useState("");
  const [query, setQuery] = useState("");
  useEffect(() => {
    const pause = setTimeout(() => setQuery(typed.trim()), PAUSE_MS);
    return () => clearTimeout(pause);
  }, [typed]);
  if (!useIndex().data?.files && !typed) return null;
  return (
    <search className="block space-y-3">
      <div className="relative">
        <Search className="pointer-events-none absolute top-3 left-3 text-soft" />
        <input
          type="search"
          aria-label="Search the drive"
          placeholder="Search inside the drive’s files"
          maxLength={1000}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          className="input pl-9"
        />
      </div>
      {typed && query && <Hits query={query} />}
    </search>
  );
}

function Hits({ query }: { query: string }) {
  return (
    <Loaded query={useHits(query)}>
      {(hits) => (
        <>
          <p role="status" className="text-sm text-soft">
            {hits.length
              ? counted(hits.length, "passage")
              : `Nothing matches “${query}”. Try other words.`}
          </p>
          <ul aria-label="Passages" className="card divide-y px-2 empty:hidden">
            {hits.map((hit) => (
              <Hit key={`${hit.path} ${hit.place} ${hit.text}`} hit={hit} />
            ))}
          </ul>
        </>
      )}
    </Loaded>
  );
}

function Hit({ hit }: { hit: Schemas["DriveHit"] }) {
  const folder = folderOf(withinDrive(hit.path)).replaceAll("/", " / ");
  return (
    <li className="py-2">
      <button type="button" onClick={() => openSource(hit)} className="row block space-y-1">
        <span className="flex flex-wrap items-center gap-x-2">
          <span className="font-medium">{nameOf(hit.path)}</span>
          <span className="text-xs text-soft">
            {folder ? `${folder} · ${hit.place}` : hit.place}
          </span>
          {hit.weak && <Badge tone="quiet">Weak match</Badge>}
        </span>
        <span className="block text-sm/6 whitespace-pre-line text-soft">{hit.text}</span>
      </button>
    </li>
  );
}
