import type { Skill } from "../queries";

export const published = ({ imported }: Skill) =>
  imported?.versions.find((one) => one.is_published);

export const newest = ({ imported }: Skill) => imported?.versions.at(-1);

/** Whether the version in view is the one that the agent gets. */
export const isInUse = (skill: Skill) => published(skill)?.number === skill.imported?.number;

/** Whether the version in view waits to take the published one's place. */
export function isUpdate(skill: Skill): boolean {
  return skill.has_update && (skill.imported?.number ?? 0) > (published(skill)?.number ?? 0);
}

export function isNewest({ imported }: Skill): boolean {
  return !imported?.versions.some(({ number }) => number > imported.number);
}

/** Whether the version in view has given way to the published one. */
export function isEarlier(skill: Skill): boolean {
  return Boolean(published(skill)) && !isInUse(skill) && !isUpdate(skill);
}

/** Whether the version in view was written here, and is the one to publish next. */
export function isDraft(skill: Skill): boolean {
  return Boolean(skill.imported?.is_written) && isNewest(skill) && !isInUse(skill);
}
