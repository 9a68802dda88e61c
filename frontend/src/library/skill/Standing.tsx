import { Info } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "../../controls/Button";
import { Caution } from "../../controls/Caution";
import { links } from "../../shell/route";
import { useApprovals } from "../../tools/queries";
import { counted } from "../../wording";
import { type Skill, useEntries } from "../queries";
import { isWaiting } from "../StateBadges";
import { isDraft, isInUse, isNewest, isUpdate, published } from "./versions";

/** Why the agent does not use what is in view, if it does not. */
export function Standing({ skill }: { skill: Skill }) {
  const { key, name, source, state, has_update, is_written, shadowed_by, imported } = skill;
  const approval = useApprovals().data?.find((one) => one.skill === name);
  const inUse = published(skill);
  if (shadowed_by) {
    return (
      <Note to={links.skill(shadowed_by)} action="See that one">
        Another skill called {name} is used in its place.
      </Note>
    );
  }
  if (state === "off") return <Note>It is switched off, so Dabhand does not use it.</Note>;
  if (!imported) {
    if (state === "draft") {
      return (
        <Note>
          This is a draft, which only its tests use. To put it to use, take “is_published: false”
          out of its SKILL.md.
        </Note>
      );
    }
    if (source !== "folder" || !approval || approval.state === "approved") return null;
    return (
      <Caution>
        <p>It asks for more than a conversation’s files, and cannot run until you approve that.</p>
        <a href={links.tools("permissions")} className={buttonClass("plain")}>
          Review what it asks for
        </a>
      </Caution>
    );
  }
  if (isInUse(skill)) {
    return (
      has_update && (
        <Note to={links.skill(key)} action={is_written ? "See the draft" : "Review the update"}>
          A newer version is waiting.
        </Note>
      )
    );
  }
  if (isDraft(skill)) {
    return (
      <Note to={inUse && links.skill(key, inUse.number)} action="See the version in use">
        This is a draft, which only its tests use.{" "}
        {inUse && `Version ${inUse.number} stays in use until you publish this one.`}
      </Note>
    );
  }
  if (inUse) {
    return (
      <Note to={links.skill(key, inUse.number)} action="See the version in use">
        {isUpdate(skill) && !imported.is_written
          ? `This is an update. Version ${inUse.number} stays in use until you approve it.`
          : `This is version ${imported.number}. Dabhand uses version ${inUse.number}.`}
      </Note>
    );
  }
  return isNewest(skill) ? (
    <Note>Someone else wrote this skill. Dabhand does not use it until you approve it.</Note>
  ) : (
    <Note to={links.skill(key)} action="See the newest">
      This is version {imported.number}, an earlier one.
    </Note>
  );
}

export function NextToReview() {
  const waiting = useEntries().data?.filter(isWaiting) ?? [];
  if (!waiting[0]) return null;
  return (
    <Note to={links.skill(waiting[0].key)} action="Review the next">
      Still waiting: {counted(waiting.length, "skill")}.
    </Note>
  );
}

function Note({ to, action, children }: { to?: string; action?: string; children: ReactNode }) {
  return (
    <p className="flex gap-2.5 rounded-xl bg-panel p-3.5 text-sm">
      <Info className="mt-0.5 text-soft" />
      <span>
        {children}{" "}
        {to && (
          <a href={to} className="link">
            {action}
          </a>
        )}
      </span>
    </p>
  );
}
