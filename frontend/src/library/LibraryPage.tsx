import { Code, WandSparkles } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "../controls/Button";
import { Tab, Tabs } from "../controls/Tabs";
import { Header } from "../shell/Header";
import { links, useRoute } from "../shell/route";
import { SandboxBanner } from "../status/SandboxBanner";
import { Column } from "./layout";
import { WaitingCount } from "./learned/WaitingCount";

/** The frame round each of the Library's tabs. */
export function LibraryPage({ children }: { children: ReactNode }) {
  const { page } = useRoute();
  return (
    <>
      <Header title="Library">
        <a href={links.newSkill} title="Write one in the editor" className={buttonClass("quiet")}>
          <Code /> <span className="max-sm:sr-only">Write one in the editor</span>
        </a>
        <a href={links.wizard()} className={buttonClass("primary")}>
          <WandSparkles /> Make a skill
        </a>
      </Header>
      <SandboxBanner />
      <Column>
        <Tabs label="Library">
          <Tab href={links.library} isCurrent={!page}>
            Skills
          </Tab>
          <Tab href={links.learned} isCurrent={page === "learned"}>
            Learned <WaitingCount />
          </Tab>
          <Tab href={links.catalogue} isCurrent={page === "tools"}>
            Tools catalogue
          </Tab>
        </Tabs>
        {children}
      </Column>
    </>
  );
}
