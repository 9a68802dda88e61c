import { links, useRoute } from "../shell/route";
import { ImportView } from "./importing/ImportView";
import { ListView } from "./list/ListView";
import { SkillView } from "./skill/SkillView";

/** It is made anew at each change of address. */
export function LibraryView() {
  const { skill, version } = useRoute();
  if (skill) return <SkillView skillKey={skill} version={version} />;
  return location.hash === links.importing ? <ImportView /> : <ListView />;
}
