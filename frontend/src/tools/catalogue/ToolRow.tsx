import { useQuery } from "@tanstack/react-query";
import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { api, body, type Schemas } from "../../api/client";
import { Badge } from "../../controls/Badge";
import { Bullets } from "../../controls/Bullets";
import { Button } from "../../controls/Button";
import { Caution } from "../../controls/Caution";
import { Loaded } from "../../controls/Loaded";
import { Sentence } from "../../controls/Sentence";
import { inWords } from "../../wording";
import { argumentsOf } from "./arguments";
import { Bench, useTried } from "./Bench";

type Props = { tool: Schemas["ToolEntry"] };

export function ToolRow({ tool }: Props) {
  const [open, setOpen] = useState(false);
  const ownName = tool.origin.kind === "mcp" ? tool.name.replace(/^.*?__/, "") : tool.name;
  // What follows the first paragraph is advice for a model.
  const summary = tool.description.split(/\n\s*\n/)[0];
  return (
    <li>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex w-full items-center gap-3 rounded-2xl px-4 py-3 text-left text-sm"
      >
        <span className="min-w-0 flex-1 space-y-0.5">
          <span className="flex flex-wrap items-center gap-x-2.5 font-medium">
            {inWords(ownName)}
            {tool.off && <Badge tone="quiet">Off</Badge>}
          </span>
          <span className={`text-soft ${open ? "block" : "line-clamp-2"}`}>{summary}</span>
        </span>
        <ChevronRight className={`text-soft ${open ? "rotate-90" : ""}`} />
      </button>
      {open && <Takes tool={tool} />}
    </li>
  );
}

function Takes({ tool }: Props) {
  const taken = argumentsOf(tool.arguments);
  const isTrying = useTried() === tool.name;
  return (
    <div className="space-y-2.5 px-4 pb-4 text-sm">
      {isTrying ? null : taken.length ? (
        <dl className="divide-y rounded-xl bg-panel px-3.5">
          {taken.map(({ name, kind, about }) => (
            <div key={name} className="gap-4 py-2.5 sm:flex">
              <dt className="w-36 shrink-0 font-medium">{inWords(name)}</dt>
              <dd>
                {kind} <span className="text-soft">{about}</span>
              </dd>
            </div>
          ))}
        </dl>
      ) : (
        <p>It needs nothing to be filled in.</p>
      )}
      <Permissions tool={tool} />
      <p className="text-xs text-soft">
        Skills call it <code>{tool.name}</code>
        {tool.origin.kind === "skill" && `. It is the skill ${tool.origin.name}`}
        {tool.origin.kind === "python" && `. It comes from ${tool.origin.name}`}.
      </p>
      {tool.off ? (
        <Caution>
          <p>
            <Sentence>{tool.off}</Sentence>
          </p>
        </Caution>
      ) : isTrying ? (
        <Bench tool={tool} />
      ) : (
        <Button onClick={() => useTried.setState(tool.name, true)}>Try this tool</Button>
      )}
    </div>
  );
}

function Permissions({ tool: { name } }: Props) {
  const params = { path: { name } };
  const permissions = useQuery({
    queryKey: ["tools", "permissions", name],
    queryFn: () => body(api.GET("/api/library/editing/tools/{name}/permissions", { params })),
  });
  return (
    <Loaded query={permissions}>
      {(may) => (
        <div className="space-y-1">
          <h3 className="font-medium">{may.length ? "It may" : "It needs no permissions."}</h3>
          <Bullets of={may} />
        </div>
      )}
    </Loaded>
  );
}
