import { useState } from "react";
import { Loaded } from "../../controls/Loaded";
import { Header } from "../../shell/Header";
import { BackToLibrary, Column } from "../layout";
import { type ImportedSkill, isImported, type Skill, useSkill } from "../queries";
import { Changes } from "../review/Changes";
import { Decision } from "../review/Decision";
import { BLANK } from "../review/draft";
import { Grants } from "../review/Grants";
import { Inspection } from "../review/Inspection";
import { Packages } from "../review/Packages";
import { Heading } from "./Heading";
import { Inside } from "./Inside";
import { Lacks } from "./Lacks";
import { SkillMenu } from "./SkillMenu";
import { NextToReview, Standing } from "./Standing";
import { isInUse } from "./versions";

export function SkillView({ skillKey, version }: { skillKey: string; version?: number }) {
  const query = useSkill(skillKey, version);
  const skill = query.data;
  return (
    <>
      <Header title={skill?.title ?? "Library"}>
        <BackToLibrary />
        {skill && <SkillMenu skill={skill} />}
      </Header>
      {skill && isImported(skill) ? (
        <Review skill={skill} />
      ) : (
        <Column>
          <Loaded query={query}>{(loaded) => <Plain skill={loaded} />}</Loaded>
        </Column>
      )}
    </>
  );
}

function Plain({ skill }: { skill: Skill }) {
  return (
    <>
      <Heading skill={skill} />
      <Standing skill={skill} />
      <Lacks skill={skill} />
      <Inside skill={skill} />
    </>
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
        <Standing skill={skill} />
        {isJustApproved && <NextToReview />}
        {!isDecided && <Changes skill={skill} />}
        {!isDecided && <Inspection skill={skill} />}
        <Grants skill={skill} draft={draft} onChange={setDraft} />
        <Lacks skill={skill} />
        <Packages skill={skill} />
        {isDecided && <Inspection skill={skill} />}
        <Inside skill={skill} />
      </Column>
      <Decision skill={skill} draft={draft} onReset={() => setDraft(BLANK)} />
    </>
  );
}
