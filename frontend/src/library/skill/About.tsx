import { lazy, Suspense, useState } from "react";
import { Column } from "../layout";
import { type ImportedSkill, isImported, type Skill } from "../queries";
import { Changes } from "../review/Changes";
import { Decision } from "../review/Decision";
import { BLANK } from "../review/draft";
import { Grants } from "../review/Grants";
import { Inspection } from "../review/Inspection";
import { Packages } from "../review/Packages";
import { AllOff } from "../Switches";
import { Heading } from "./Heading";
import { Inside } from "./Inside";
import { Lacks } from "./Lacks";
import { NextToReview, Standing } from "./Standing";
import { isInUse } from "./versions";

const SkillGraph = lazy(() => import("../../workflows/graph/SkillGraph"));

/** What someone else wrote is reviewed. Once edited and published, it still has its grants. */
export function About({ skill }: { skill: Skill }) {
  const hasGrants = skill.source === "imported" && isInUse(skill);
  if (isImported(skill) && (!skill.imported.is_written || hasGrants))
    return <Review skill={skill} />;
  return (
    <Column>
      <Heading skill={skill} />
      <AllOff />
      <Standing skill={skill} />
      {isImported(skill) && !isInUse(skill) && skill.is_published && (
        <Changes skill={skill} isFolded />
      )}
      <Lacks skill={skill} />
      {isImported(skill) && <Packages skill={skill} />}
      {isImported(skill) && skill.imported.findings.length > 0 && <Inspection skill={skill} />}
      <Suspense>{skill.has_workflow && <SkillGraph skill={skill} />}</Suspense>
      <Inside skill={skill} />
    </Column>
  );
}

function Review({ skill }: { skill: ImportedSkill }) {
  const [draft, setDraft] = useState(BLANK);
  const isDecided = isInUse(skill);
  const [wasDecided] = useState(isDecided);
  const isJustApproved = isDecided && !wasDecided;
  return (
    <>
      {/* An approval brings the top, and "Try it", back into view. */}
      <Column key={String(isDecided)}>
        <Heading skill={skill} takesFocus={isJustApproved} />
        <AllOff />
        <Standing skill={skill} />
        {isJustApproved && <NextToReview />}
        {!isDecided && <Changes skill={skill} />}
        {!isDecided && <Inspection skill={skill} />}
        <Grants skill={skill} draft={draft} onChange={setDraft} />
        <Lacks skill={skill} />
        <Packages skill={skill} />
        {isDecided && <Inspection skill={skill} />}
        <Suspense>{skill.has_workflow && <SkillGraph skill={skill} />}</Suspense>
        <Inside skill={skill} />
      </Column>
      <Decision skill={skill} draft={draft} onReset={() => setDraft(BLANK)} />
    </>
  );
}
