import { useQuery } from "@tanstack/react-query";
import { Puzzle } from "lucide-react";
import type { ReactNode } from "react";
import { api, body } from "../../api/client";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { links } from "../../shell/route";
import { PlaceLink } from "../files/PlaceLink";
import { Section } from "../layout";
import { type Skill, shown } from "../queries";

const TITLE = "What it would be missing";

export function Lacks({ skill }: { skill: Skill }) {
  const { data, error, refetch } = useQuery({
    queryKey: ["lacking", skill.key, skill.imported?.digest],
    queryFn: () => body(api.GET("/api/library/skills/{key}/lacking", shown(skill))),
  });
  if (error && !data) {
    return (
      <Section title={TITLE}>
        <Failure of={error}>
          <Button onClick={() => refetch()}>Try again</Button>
        </Failure>
      </Section>
    );
  }
  const { programs = [], mcp_servers = [], tools = [], notes = [] } = data ?? {};
  const leftOut = skill.imported?.plugin?.left_out ?? [];
  if (![programs, mcp_servers, tools, notes, leftOut].some((some) => some.length)) return null;
  return (
    <Section title={TITLE} text="Steps that need these will not work here. The others can.">
      <ul className="card divide-y text-sm">
        {programs.map(({ name, file, line, advice }) => (
          <Lack key={name} what={`The program ${name}`}>
            {advice} <PlaceLink skill={skill} path={file} line={line} />
          </Lack>
        ))}
        {mcp_servers.map((name) => (
          <Lack key={name} what={`The MCP server ${name}`}>
            It expects this service to be connected.{" "}
            <a href={links.tools("servers")} className="link">
              Add it under Tools
            </a>
          </Lack>
        ))}
        {tools.length > 0 && (
          <Lack what="Another agent’s tools">Dabhand has nothing like {tools.join(", ")}.</Lack>
        )}
        {leftOut.length > 0 && (
          <Lack what={`Parts of the plugin ${skill.imported?.plugin?.name}`}>
            {leftOut.join(" ")}
          </Lack>
        )}
        {[...new Set(notes)].map((note) => (
          <Lack key={note}>{note}</Lack>
        ))}
      </ul>
    </Section>
  );
}

function Lack({ what, children }: { what?: string; children: ReactNode }) {
  return (
    <li className="flex gap-3 px-4 py-3">
      <Puzzle className="mt-0.5 text-soft" />
      <div className="min-w-0 space-y-0.5">
        {what && <p className="font-medium">{what}</p>}
        <p className="text-soft">{children}</p>
      </div>
    </li>
  );
}
