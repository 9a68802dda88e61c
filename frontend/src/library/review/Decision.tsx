import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../../api/client";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { announce, warnOfFailure } from "../../shell/Notices";
import { counted } from "../../wording";
import { Foot } from "../layout";
import { changing, type ImportedSkill, named } from "../queries";
import { askToDiscardUpdate, askToRemove } from "../skill/removals";
import { isEarlier, isInUse, isUpdate } from "../skill/versions";
import { type Draft, grantsOf, isChanged, proposalsOf, tickedOf, valuesOf } from "./draft";
import { GRANTS } from "./Grants";
import { SecondStep } from "./SecondStep";

type Props = { skill: ImportedSkill; draft: Draft; onReset: () => void };

export function Decision({ skill, draft, onReset }: Props) {
  const { imported } = skill;
  const isDecided = isInUse(skill);
  // It would come straight back, since its folder still holds it.
  const isAttached = skill.source === "attached";
  const [isAsking, setAsking] = useState(false);
  const approval = useMutation({
    async mutationFn() {
      await approve(skill, draft);
      if (isDecided) announce("Your changes are saved.");
    },
    onMutate: () => setAsking(false),
    onSuccess: onReset,
  });
  if (isDecided && !isChanged(imported, draft)) return null;

  const ticked = tickedOf(imported, draft);
  const grave = [...imported.findings, ...(imported.opinion?.findings ?? [])].filter(
    ({ severity }) => severity === "high",
  );
  const mustAsk = grave.length > 0 && (!isDecided || ticked.some((one) => !one.granted));
  return (
    <Foot>
      <div className="w-full empty:hidden">
        <Failure of={approval.error} />
      </div>
      <Tally ticked={ticked.length} proposed={proposalsOf(imported, draft).length} />
      {isDecided && <Button onClick={onReset}>Cancel</Button>}
      {!isAttached && skill.state === "quarantined" && (
        <Button onClick={() => askToRemove(skill)}>Remove</Button>
      )}
      {isAttached && skill.state === "quarantined" && <SetAside skill={skill} />}
      {!isAttached && isUpdate(skill) && (
        <Button onClick={() => askToDiscardUpdate(skill, onReset)}>Discard</Button>
      )}
      <Button
        look="primary"
        busy={approval.isPending}
        onClick={() => (mustAsk ? setAsking(true) : approval.mutate())}
      >
        {isDecided ? "Save changes" : isEarlier(skill) ? "Use this version" : "Approve"}
      </Button>
      {isAsking && (
        <SecondStep
          title={skill.title}
          grave={grave}
          ticked={ticked}
          onApprove={approval.mutate}
          onClose={() => setAsking(false)}
        />
      )}
    </Foot>
  );
}

/** Switched off, it is no longer pointed out. */
function SetAside({ skill }: { skill: ImportedSkill }) {
  const switching = useMutation({
    mutationFn: (is_off: boolean) =>
      changing(api.PATCH("/api/library/skills/{key}", { ...named(skill), body: { is_off } })),
    onError: warnOfFailure,
  });
  return (
    <Button busy={switching.isPending} onClick={() => switching.mutate(!skill.is_off)}>
      {skill.is_off ? "Remind me again" : "Not wanted"}
    </Button>
  );
}

/** It leads to the list, which may be out of sight. */
function Tally({ ticked, proposed }: { ticked: number; proposed: number }) {
  const all = counted(proposed, "permission");
  return (
    <p className="flex-1 basis-32 text-sm text-soft">
      {proposed ? (
        <button
          type="button"
          onClick={() => document.getElementById(GRANTS)?.scrollIntoView()}
          className="link"
        >
          {ticked} of {all} ticked
        </button>
      ) : (
        "No extra permissions"
      )}
    </p>
  );
}

async function approve(skill: ImportedSkill, draft: Draft) {
  const { imported } = skill;
  for (const [name, value] of valuesOf(imported, draft)) {
    await api.PUT("/api/secrets/{name}", { params: { path: { name } }, body: { value } });
  }
  const body = { digest: imported.digest, grants: grantsOf(tickedOf(imported, draft)) };
  if (skill.source === "attached" && skill.state === "quarantined" && skill.is_off) {
    await api.PATCH("/api/library/skills/{key}", { ...named(skill), body: { is_off: false } });
  }
  await changing(api.PUT("/api/library/skills/{key}/approval", { ...named(skill), body }));
}
