import { SearchX } from "lucide-react";
import { useState } from "react";
import type { Schemas } from "../../api/client";
import { buttonClass } from "../../controls/Button";
import { Empty } from "../../controls/Empty";
import { Loaded } from "../../controls/Loaded";
import { TextInput } from "../../controls/TextInput";
import { useFirstFew } from "../../controls/useFirstFew";
import { groupedBy } from "../../grouping";
import { finder } from "../../searching";
import { links } from "../../shell/route";
import { useCatalogue } from "../queries";
import { ToolRow } from "./ToolRow";

type Tool = Schemas["ToolEntry"];

const SOURCES = {
  python: "Your Python functions",
  http: "Your HTTP endpoints",
  skill: "From skills",
  built_in: "Built in",
};

export function Catalogue() {
  const [search, setSearch] = useState("");
  return (
    <>
      <TextInput
        type="search"
        aria-label="Search tools"
        placeholder="Search what Dabhand can do"
        value={search}
        onText={setSearch}
      />
      <Loaded query={useCatalogue()}>
        {(tools) => <Groups tools={finder(tools, textOf)(search)} />}
      </Loaded>
    </>
  );
}

function Groups({ tools }: { tools: Tool[] }) {
  if (!tools.length) {
    return (
      <Empty icon={SearchX} title="No tool matches" text="Try other words, or add more tools.">
        <a href={links.tools("own")} className={buttonClass("plain")}>
          Add your own tool
        </a>
        <a href={links.tools("servers")} className={buttonClass("plain")}>
          Add an MCP server
        </a>
      </Empty>
    );
  }
  // What was added comes first: it is what people come looking for.
  const rank = ({ origin }: Tool) => Number(origin.kind === "built_in");
  const sorted = tools.toSorted((one, other) => rank(one) - rank(other));
  return [...groupedBy(sorted, source)].map(([from, own]) => (
    <Group key={from} from={from} tools={own} />
  ));
}

function Group({ from, tools }: { from: string; tools: Tool[] }) {
  const { shown, more } = useFirstFew(tools, 50);
  return (
    <section aria-label={from} className="space-y-2">
      <h2 className="px-1 text-xs font-medium text-soft">{from}</h2>
      <ul className="card divide-y">
        {shown.map((tool) => (
          <ToolRow key={tool.name} tool={tool} />
        ))}
      </ul>
      {more}
    </section>
  );
}

function source({ origin }: Tool): string {
  if (origin.kind === "mcp") return `From the MCP server ${origin.name}`;
  return SOURCES[origin.kind];
}

const textOf = (tool: Tool) => `${tool.name} ${tool.description} ${source(tool)}`;
