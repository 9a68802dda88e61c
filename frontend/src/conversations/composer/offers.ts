/** What `/` and `@` offer, and the plain text that each choice leaves in the message. */

import type { TriggerItem, TriggerMatch } from "@assistant-ui/react";
import type { Schemas } from "../../api/client";
import { folderOf, nameOf } from "../../files/paths";

export type Offer = TriggerItem & { type: "skill" | "file" | "folder"; written: string };

const MOST_SHOWN = 30;

export const SKILL_START = /(?<=^\s*)\/(\S*)$/;
/** Not within a word, as in an email address. A quotation mark lets the name have spaces. */
export const FILE_START = /(?<![\w.@])@(?:"([^"\n]*)|([^\s"]*))$/;

export function started(start: RegExp, text: string, caret: number): TriggerMatch | null {
  const match = start.exec(text.slice(0, caret));
  return match && { query: match[1] ?? match[2] ?? "", offset: match.index, endOffset: caret };
}

export function skillOffer({ name, description }: Schemas["SkillEntry"]): Offer {
  return { id: name, type: "skill", label: name, description, written: `/${name}` };
}

export function fileOffer(path: string, type: "file" | "folder"): Offer {
  return {
    id: encodeURIComponent(path), // It becomes an element's id, which can have no space.
    type,
    label: nameOf(path),
    description: folderOf(path),
    written: /[^\p{L}\p{M}\p{N}_./-]/u.test(path) ? `@"${path}"` : `@${path}`,
  };
}

/** What was typed in full comes first, then names that start so, then those that hold it. */
export function matching(offers: Offer[], query: string): Offer[] {
  const wanted = folded(query);
  const tests = [
    (offer: Offer) => [offer.label, unmarked(offer)].map(folded).includes(wanted),
    ({ label }: Offer) => folded(label).startsWith(wanted),
    ({ written }: Offer) => folded(written).includes(wanted),
    ({ description = "" }: Offer) => folded(` ${description}`).includes(` ${wanted}`),
  ];
  return [...new Set(tests.flatMap((test) => offers.filter(test)))].slice(0, MOST_SHOWN);
}

function unmarked({ written }: Offer): string {
  return written.replace(/^[/@]"?|"$/g, "");
}

function folded(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}
