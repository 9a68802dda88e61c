import { Tab, Tabs } from "../controls/Tabs";
import { Header } from "../shell/Header";
import { links, type ToolsPart } from "../shell/route";
import { Catalogue } from "./catalogue/Catalogue";
import { OwnTools } from "./own/OwnTools";
import { Permissions } from "./permissions/Permissions";
import { WaitingBadge } from "./permissions/WaitingBadge";
import { Secrets } from "./secrets/Secrets";
import { Servers } from "./servers/Servers";

const PARTS = {
  all: { name: "All tools", View: Catalogue },
  own: { name: "Yours", View: OwnTools },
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
          <Tabs label="Tools">
            {(Object.keys(PARTS) as ToolsPart[]).map((each) => (
              <Tab key={each} href={links.tools(each)} isCurrent={each === part}>
                {PARTS[each].name}
                {each === "permissions" && <WaitingBadge brief />}
              </Tab>
            ))}
          </Tabs>
          <View />
        </div>
      </div>
    </>
  );
}
