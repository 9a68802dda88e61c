import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { Badge, type Tone } from "../../controls/Badge";
import { Button, IconButton } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { openOverlay } from "../../shell/overlay";
import { counted } from "../../wording";
import { checkServer, draftOf, removeServer, type Server, saveServer } from "./changes";

const STATES: Record<Server["state"], [Tone, string]> = {
  ready: ["good", "Connected"],
  connecting: ["quiet", "Connecting…"],
  failed: ["bad", "Not working"],
  disabled: ["quiet", "Turned off"],
};

export function ServerCard({ server }: { server: Server }) {
  const { name, state, problem } = server;
  const [tone, words] = STATES[state];
  const isOff = state === "disabled";
  const check = useMutation({ mutationFn: () => checkServer(name) });
  const turn = useMutation({
    mutationFn: () => saveServer({ ...draftOf(server), disabled: !isOff }),
  });
  const removal = {
    what: name,
    consequence: "Its tools go, and so do any keys that were entered for it.",
    remove: () => removeServer(name),
  };
  return (
    <li aria-label={name} className="card space-y-3 p-4 text-sm">
      <div className="space-y-1">
        <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
          <h2 className="font-medium">{name}</h2>
          <Badge tone={tone}>{words}</Badge>
          {state === "ready" && <span className="text-soft">{counted(server.tools, "tool")}</span>}
        </div>
        <p className="line-clamp-2 text-xs/5 text-soft">{server.url ?? server.command}</p>
      </div>
      <Failure of={turn.error ?? check.error ?? (problem ? { message: problem } : null)} />
      <div className="flex flex-wrap items-center gap-0.5">
        {!isOff && (
          <Button busy={check.isPending} onClick={() => check.mutate()}>
            Check again
          </Button>
        )}
        {server.source === "file" ? (
          <p className="p-1 text-xs text-soft">To change it, edit mcp.json in Dabhand’s folder.</p>
        ) : (
          <>
            <Button
              look={isOff ? "plain" : "quiet"}
              busy={turn.isPending}
              onClick={() => turn.mutate()}
            >
              {isOff ? "Turn on" : "Turn off"}
            </Button>
            <Button look="quiet" onClick={() => openOverlay({ name: "server", server })}>
              Edit
            </Button>
            <span className="flex-1" />
            <IconButton
              icon={Trash2}
              label={`Remove ${name}`}
              onClick={() => openOverlay({ name: "removal", removal })}
            />
          </>
        )}
      </div>
    </li>
  );
}
