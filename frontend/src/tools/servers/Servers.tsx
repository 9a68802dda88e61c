import { Plug, Plus } from "lucide-react";
import type { Schemas } from "../../api/client";
import { Button } from "../../controls/Button";
import { Empty } from "../../controls/Empty";
import { Failure } from "../../controls/Failure";
import { Loaded } from "../../controls/Loaded";
import { openOverlay } from "../../shell/overlay";
import { Introduction } from "../Introduction";
import { useServers } from "../queries";
import { ServerCard } from "./ServerCard";

const ABOUT =
  "An MCP server lets Dabhand use another service, such as your calendar or ticket system.";

export function Servers() {
  return <Loaded query={useServers()}>{(list) => <Listing {...list} />}</Loaded>;
}

function Listing({ servers, problems }: Schemas["McpServerList"]) {
  const add = (
    <Button look="primary" onClick={() => openOverlay({ name: "server" })}>
      <Plus /> Add a server
    </Button>
  );
  return (
    <>
      {servers.length > 0 && <Introduction text={ABOUT}>{add}</Introduction>}
      {problems.map((message) => (
        <Failure key={message} of={{ message }} />
      ))}
      {servers.length ? (
        <ul className="space-y-3">
          {servers.map((server) => (
            <ServerCard key={server.name} server={server} />
          ))}
        </ul>
      ) : (
        <Empty icon={Plug} title="No MCP servers yet" text={ABOUT}>
          {add}
        </Empty>
      )}
    </>
  );
}
