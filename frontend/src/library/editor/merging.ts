/** Putting unsaved changes on top of a version that someone else has saved meanwhile. */

import { diff3Merge } from "node-diff3";
import { cache } from "../../api/cache";
import type { Skill } from "../queries";
import { asBase64, savedBytes, savedText, textIn } from "./contents";
import { type Edit, type Edits, has } from "./edits";

export type Side = "mine" | "theirs" | "both";
/** What each wrote in one place. With no lines, it is a whole file, and these say what each did. */
export type Overlap = { id: string; path: string; line?: number; mine: string; theirs: string };
export type Sides = Record<string, Side>;
type Merged = {
  path: string;
  overlaps: Overlap[];
  settle: (sides: Sides) => Edit | null | undefined;
};
export type Merge = { theirs: Skill; overlaps: Overlap[]; settle: (sides: Sides) => Edits };

export async function merge(base: Skill, edits: Edits, theirs: Skill): Promise<Merge> {
  const files: Merged[] = [];
  for (const [path, edit] of Object.entries(edits)) {
    files.push(
      await mergeFile(base, theirs, path, edit && (await standingAlone(base, theirs, edit))),
    );
  }
  const settle = (sides: Sides) =>
    Object.fromEntries(
      files.flatMap(({ path, settle }) => {
        const edit = settle(sides);
        return edit === undefined ? [] : [[path, edit]];
      }),
    );
  return { theirs, overlaps: files.flatMap(({ overlaps }) => overlaps), settle };
}

/** A renamed file cannot be copied from one that they have deleted. */
async function standingAlone(base: Skill, theirs: Skill, edit: Edit): Promise<Edit> {
  const { copy_of, ...own } = edit;
  if (!copy_of || has(theirs, copy_of)) return edit;
  if (textIn(own) !== undefined) return own;
  return { base64: await asBase64(await savedBytes(base, copy_of)) };
}

async function mergeFile(
  base: Skill,
  theirs: Skill,
  path: string,
  edit: Edit | null,
): Promise<Merged> {
  const [old, now] = await Promise.all([contentOf(base, path), contentOf(theirs, path)]);
  if (old?.base64 === now?.base64) return { path, overlaps: [], settle: () => edit };
  if (!edit && !now) return { path, overlaps: [], settle: () => undefined };
  const mine = edit && textIn(edit);
  if (mine != null && now?.text != null) {
    const { overlaps, settle } = mergeText(path, old?.text ?? "", mine, now.text);
    return { path, overlaps, settle: (sides) => ({ text: settle(sides) }) };
  }
  const did = (is: unknown) =>
    !is ? "Deleted this file" : old ? "Changed this file" : "Added this file";
  const overlap = { id: path, path, mine: did(edit), theirs: did(now) };
  return {
    path,
    overlaps: [overlap],
    settle: (sides) => (sides[path] === "mine" ? edit : undefined),
  };
}

async function contentOf(skill: Skill, path: string) {
  if (!has(skill, path)) return null;
  const [bytes, text] = await Promise.all([
    savedBytes(skill, path),
    cache.fetchQuery(savedText(skill, path)),
  ]);
  return { base64: await asBase64(bytes), text };
}

export function mergeText(path: string, old: string, mine: string, theirs: string) {
  const regions = diff3Merge(mine.split("\n"), old.split("\n"), theirs.split("\n"));
  const idOf = (at: number) => `${at}:${path}`;
  const overlaps = regions.flatMap(({ conflict }, at): Overlap | [] => {
    if (!conflict) return [];
    const { a, b, aIndex } = conflict;
    return { id: idOf(at), path, line: aIndex + 1, mine: a.join("\n"), theirs: b.join("\n") };
  });
  const settle = (sides: Sides) =>
    regions
      .flatMap(({ ok, conflict }, at) => {
        if (!conflict) return ok;
        const { a, b } = conflict;
        return { mine: a, theirs: b, both: [...b, ...a] }[sides[idOf(at)] ?? "both"];
      })
      .join("\n");
  return { overlaps, settle };
}
