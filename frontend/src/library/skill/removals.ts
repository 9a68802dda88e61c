/** What can be taken away from a skill, each once the person has confirmed it. */

import { api } from "../../api/client";
import { announce } from "../../shell/Notices";
import { openOverlay, type Removal } from "../../shell/overlay";
import { leaveFor, links } from "../../shell/route";
import { changing, named, refreshLibrary, type Skill } from "../queries";

const confirm = (removal: Removal) => openOverlay({ name: "removal", removal });

export function askToWithdraw(skill: Skill) {
  confirm({
    ...(skill.source === "written"
      ? { verb: "Unpublish", what: skill.title }
      : { verb: "Withdraw", what: `the approval of ${skill.title}` }),
    consequence: "Dabhand stops using it, and it loses what you allowed. It stays in the Library.",
    remove: () => changing(api.DELETE("/api/library/skills/{key}/approval", named(skill))),
  });
}

export function askToRemove(skill: Skill) {
  confirm({
    what: skill.title,
    consequence:
      "Every version of it goes, with what you allowed. Conversations and stored secrets stay.",
    async remove() {
      await api.DELETE("/api/library/skills/{key}", named(skill));
      await leaveFor(links.library);
      announce(`${skill.title} was removed.`);
      await refreshLibrary();
    },
  });
}

export function askToDiscardUpdate(skill: Skill, onGone: () => void) {
  confirm({
    verb: "Discard",
    what: "this update",
    consequence: "The version that you approved stays in use.",
    remove: () => discardWaiting(skill, onGone),
  });
}

export function askToDiscardDrafts(skill: Skill) {
  confirm({
    verb: "Discard",
    what: "what is not published",
    consequence: "Every version saved since the published one goes, whoever saved it.",
    remove: () => discardWaiting(skill),
  });
}

async function discardWaiting(skill: Skill, onGone?: () => void) {
  await api.DELETE("/api/library/skills/{key}/waiting", named(skill));
  onGone?.();
  await leaveFor(links.skill(skill.key));
  await refreshLibrary();
}
