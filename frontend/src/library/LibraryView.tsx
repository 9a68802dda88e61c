import { lazy, Suspense } from "react";
import { links, useRoute } from "../shell/route";
import { Catalogue } from "../tools/catalogue/Catalogue";
import { NewSkill } from "./editor/NewSkill";
import { ImportView } from "./importing/ImportView";
import { LibraryPage } from "./LibraryPage";
import { LearnedView } from "./learned/LearnedView";
import { ListView } from "./list/ListView";
import { SkillView } from "./skill/SkillView";

const EditorView = lazy(() => import("./editor/EditorView"));
const WizardView = lazy(() => import("./wizard/WizardView"));

/** It is made anew at each change of address. */
export function LibraryView() {
  const { page, draft, skill, tab, version } = useRoute();
  if (page === "learned") return <LearnedView />;
  if (page === "new") return <NewSkill />;
  if (page === "wizard")
    return (
      <Suspense>
        <WizardView draft={draft} />
      </Suspense>
    );
  if (page === "tools")
    return (
      <LibraryPage>
        <Catalogue />
      </LibraryPage>
    );
  if (skill && tab === "edit")
    return (
      <Suspense>
        <EditorView skillKey={skill} />
      </Suspense>
    );
  if (skill && tab !== "edit") return <SkillView skillKey={skill} version={version} tab={tab} />;
  return location.hash === links.importing ? <ImportView /> : <ListView />;
}
