import { Trash2 } from "lucide-react";
import { Badge } from "../../controls/Badge";
import { Button, IconButton } from "../../controls/Button";
import { Caution } from "../../controls/Caution";
import { Sentence } from "../../controls/Sentence";
import { openOverlay } from "../../shell/overlay";
import { ToolRow } from "../catalogue/ToolRow";
import { useCatalogue } from "../queries";
import { type Added, openDraft, remove } from "./editing";

const KINDS = { python: "Python", http: "HTTP" };

export function AddedCard({ added }: { added: Added }) {
  const { name, kind, file, faults } = added;
  const names = added.tools.map((tool) => tool.name);
  const tools = useCatalogue().data?.filter((tool) => names.includes(tool.name)) ?? [];
  const removal = {
    what: name,
    consequence: "Chats and workflows can no longer use it. Past runs can still be replayed.",
    remove: () => remove(name),
  };
  const told = faults.map(({ line, message }) => (line ? `Line ${line}: ${message}` : message));
  return (
    <li aria-label={file ?? name} className="card divide-y text-sm">
      <div className="flex min-h-13 flex-wrap items-center gap-x-2.5 py-2 pr-2 pl-4">
        <h2 className="text-xs font-medium text-soft">{file ?? name}</h2>
        <Badge tone="quiet">{KINDS[kind]}</Badge>
        <span className="flex-1" />
        {file && <p className="pr-2 text-xs text-soft">To change it, edit the file.</p>}
        {(added.source !== null || added.endpoint) && (
          <div className="flex">
            <Button look="quiet" aria-label={`Edit ${name}`} onClick={() => openDraft(kind, added)}>
              Edit
            </Button>
            <IconButton
              icon={Trash2}
              label={`Remove ${name}`}
              onClick={() => openOverlay({ name: "removal", removal })}
            />
          </div>
        )}
      </div>
      {told.length > 0 && (
        <div className="p-4">
          <Caution>
            {[...new Set(told)].map((fault) => (
              <p key={fault}>
                <Sentence>{fault}</Sentence>
              </p>
            ))}
          </Caution>
        </div>
      )}
      {tools.length > 0 && (
        <ul className="divide-y">
          {tools.map((tool) => (
            <ToolRow key={tool.name} tool={tool} />
          ))}
        </ul>
      )}
    </li>
  );
}
