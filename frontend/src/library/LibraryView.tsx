import { links, useRoute } from "../shell/route";
import { ImportView } from "./importing/ImportView";
import { LearnedView } from "./learned/LearnedView";
import { ListView } from "./list/ListView";
import { SkillView } from "./skill/SkillView";

/** It is made anew at each change of address. */
export function LibraryView() {
  const { page, skill, version } = useRoute();
  if (page === "learned") return <LearnedView />;
  if (skill) return <SkillView skillKey={skill} version={version} />;
  return location.hash === links.importing ? <ImportView /> : <ListView />;
}
