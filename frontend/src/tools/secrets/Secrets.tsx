import { KeyRound, Plus, Trash2 } from "lucide-react";
import { api } from "../../api/client";
import { Button, IconButton } from "../../controls/Button";
import { Empty } from "../../controls/Empty";
import { Loaded } from "../../controls/Loaded";
import { openOverlay } from "../../shell/overlay";
import { Introduction } from "../Introduction";
import { changing, useSecrets } from "../queries";

const ABOUT =
  "Keys and passwords that skills and MCP servers ask for by name. They are stored encrypted, and never shown again.";

export function Secrets() {
  const add = (
    <Button look="primary" onClick={() => openOverlay({ name: "secret" })}>
      <Plus /> Add a secret
    </Button>
  );
  return (
    <Loaded query={useSecrets()}>
      {(names) =>
        names.length ? (
          <>
            <Introduction text={ABOUT}>{add}</Introduction>
            <ul className="card divide-y">
              {names.map((name) => (
                <Secret key={name} name={name} />
              ))}
            </ul>
          </>
        ) : (
          <Empty icon={KeyRound} title="No secrets yet" text={ABOUT}>
            {add}
          </Empty>
        )
      }
    </Loaded>
  );
}

function Secret({ name }: { name: string }) {
  const removal = {
    what: name,
    consequence: "Any skill or MCP server that needs it stops working until you add it again.",
    remove: () => changing(api.DELETE("/api/secrets/{name}", { params: { path: { name } } })),
  };
  return (
    <li aria-label={name} className="flex items-center gap-1 py-2 pr-2 pl-4 text-sm">
      <KeyRound className="mr-1.5 text-soft" />
      <span className="flex-1 font-medium">{name}</span>
      <Button look="quiet" onClick={() => openOverlay({ name: "secret", secret: name })}>
        Replace
      </Button>
      <IconButton
        icon={Trash2}
        label={`Remove ${name}`}
        onClick={() => openOverlay({ name: "removal", removal })}
      />
    </li>
  );
}
