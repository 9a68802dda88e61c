import { Loaded } from "../../controls/Loaded";
import { Header } from "../../shell/Header";
import type { SkillTab } from "../../shell/route";
import { BackToLibrary, Column } from "../layout";
import { Tests } from "../proof/Tests";
import { type Skill, useSkill } from "../queries";
import { Triggers } from "../tuning/Triggers";
import { History } from "../versions/History";
import { About } from "./About";
import { SkillMenu } from "./SkillMenu";
import { SkillTabs } from "./SkillTabs";

type Props = { skillKey: string; version?: number; tab?: Exclude<SkillTab, "edit"> };

export function SkillView({ skillKey, version, tab }: Props) {
  const query = useSkill(skillKey, version);
  const skill = query.data;
  return (
    <>
      <Header title={skill?.title ?? "Library"}>
        <BackToLibrary />
        {skill && <SkillMenu skill={skill} />}
      </Header>
      <SkillTabs skillKey={skillKey} tab={tab} />
      {skill && !tab ? (
        <About skill={skill} />
      ) : (
        <Column>
          <Loaded query={query}>{(loaded) => <Part skill={loaded} tab={tab} />}</Loaded>
        </Column>
      )}
    </>
  );
}

function Part({ skill, tab }: { skill: Skill; tab: Props["tab"] }) {
  if (tab === "tests") return <Tests skill={skill.key} />;
  return tab === "triggers" ? <Triggers skill={skill} /> : <History skill={skill} />;
}
