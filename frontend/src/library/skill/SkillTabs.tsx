import { Tab, Tabs } from "../../controls/Tabs";
import { links, type SkillTab } from "../../shell/route";

const TABS: [SkillTab, string][] = [
  ["tests", "Tests"],
  ["triggers", "Triggers"],
  ["history", "Versions"],
];

export function SkillTabs({ skillKey, tab }: { skillKey: string; tab?: SkillTab }) {
  return (
    <div className="shrink-0 overflow-hidden px-4 pb-3 sm:[scrollbar-gutter:stable]">
      <div className="mx-auto max-w-3xl">
        <Tabs label="This skill">
          <Tab href={links.skill(skillKey)} isCurrent={!tab}>
            About
          </Tab>
          {TABS.map(([each, name]) => (
            <Tab key={each} href={links.skillTab(skillKey, each)} isCurrent={each === tab}>
              {name}
            </Tab>
          ))}
        </Tabs>
      </div>
    </div>
  );
}
