import { Header } from "../shell/Header";
import { links, type ToolsPart } from "../shell/route";
import { Catalogue } from "./catalogue/Catalogue";
import { Permissions } from "./permissions/Permissions";
import { WaitingBadge } from "./permissions/WaitingBadge";
import { Secrets } from "./secrets/Secrets";
import { Servers } from "./servers/Servers";

const PARTS = {
  all: { name: "All tools", View: Catalogue },
  servers: { name: "MCP servers", View: Servers },
  secrets: { name: "Secrets", View: Secrets },
  permissions: { name: "Permissions", View: Permissions },
};

export function ToolsView({ part }: { part: ToolsPart }) {
  const { View } = PARTS[part];
  return (
    <>
      <Header title="Tools" />
      <div className="flex-1 overflow-y-auto px-4 pb-8 sm:[scrollbar-gutter:stable]">
        <div className="mx-auto max-w-3xl space-y-5">
          <nav
            aria-label="Tools"
            className="flex justify-between gap-2 overflow-x-auto border-b sm:justify-start sm:gap-6"
          >
            {(Object.keys(PARTS) as ToolsPart[]).map((each) => (
              <a
                key={each}
                href={links.tools(each)}
                aria-current={each === part && "page"}
                className="relative flex items-center gap-1.5 border-b-2 border-transparent py-2.5 text-[0.8125rem] font-medium whitespace-nowrap text-soft -outline-offset-2 hover:text-ink aria-[current=page]:border-accent aria-[current=page]:text-ink sm:text-sm"
              >
                {PARTS[each].name}
                {each === "permissions" && <WaitingBadge brief />}
              </a>
            ))}
          </nav>
          <View />
        </div>
      </div>
    </>
  );
}
