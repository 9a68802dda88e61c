/** Changes to a skill's files that are not saved yet, and the files as they then stand. */

import type { Schemas } from "../../api/client";
import { byName, isWithin } from "../../files/paths";
import type { Skill } from "../queries";

export type Edit = Schemas["FileEdit"];
/** By path. Null takes a file out. */
export type Edits = Record<string, Edit | null>;

export const isInstructions = (path: string) => path.toLowerCase() === "skill.md";

export const has = ({ files }: Skill, path: string) => files.some((file) => file.path === path);

/** A file may be called "constructor". */
export const editOf = (edits: Edits, path: string) =>
  Object.hasOwn(edits, path) ? edits[path] : undefined;

export function pathsOf(base: Skill, edits: Edits): string[] {
  const all = new Set([...base.files.map(({ path }) => path), ...Object.keys(edits)]);
  const rank = (path: string) => (isInstructions(path) ? 0 : path.includes("/") ? 2 : 1);
  return [...all]
    .filter((path) => editOf(edits, path) !== null)
    .sort((a, b) => rank(a) - rank(b) || byName(a, b));
}

export function without(edits: Edits, path: string): Edits {
  const { [path]: _, ...rest } = edits;
  return rest;
}

/** `saved` is its text in the base. Typing that again is no change. */
export function written(edits: Edits, path: string, text: string, saved?: string | null): Edits {
  const copy_of = editOf(edits, path)?.copy_of;
  if (text !== saved) return { ...edits, [path]: { text, copy_of } };
  return copy_of ? { ...edits, [path]: { copy_of } } : without(edits, path);
}

export function removed(base: Skill, edits: Edits, path: string): Edits {
  return has(base, path) ? { ...edits, [path]: null } : without(edits, path);
}

export function renamed(base: Skill, edits: Edits, from: string, to: string): Edits {
  const edit = editOf(edits, from);
  const copy_of = edit?.copy_of ?? (has(base, from) ? from : undefined);
  return { ...removed(base, edits, from), [to]: { ...edit, copy_of } };
}

/** The path that was meant. Throws a sentence if no file can be put there. */
export function freePath(typed: string, taken: string[]): string {
  const parts = typed
    .normalize()
    .split(/[/\\]/)
    .map((part) => part.trim());
  if (!parts.at(-1)) throw new Error("End it with the file’s own name, as in references/rules.md.");
  if (parts.includes("..")) throw new Error("A file must be inside the skill. Leave out the “..”.");
  const path = parts.filter((part) => part && part !== ".").join("/");
  if (!path || /\p{Cc}/u.test(path)) throw new Error("That cannot be a file’s name.");
  const lower = path.toLowerCase();
  const rival = taken.find(
    (one) => isWithin(one.toLowerCase(), lower) || isWithin(lower, one.toLowerCase()),
  );
  if (rival) throw new Error(`The skill already has ${rival}. Choose another name.`);
  return path;
}
