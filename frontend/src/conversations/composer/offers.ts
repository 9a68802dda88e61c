/** What `/` and `@` offer, and the plain text that each choice leaves in the message. */

import type { TriggerItem, TriggerMatch } from "@assistant-ui/react";
import type { Schemas } from "../../api/client";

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
  const slash = path.lastIndexOf("/");
  return {
    id: encodeURIComponent(path), // It becomes an element's id, which can have no space.
    type,
    label: path.slice(slash + 1),
    description: slash < 0 ? undefined : path.slice(0, slash),
    written: /[^\p{L}\p{M}\p{N}_./-]/u.test(path) ? `@"${path}"` : `@${path}`,
  };
}

/** Those whose name starts with the query come first, then those that have it anywhere. */
export function matching(offers: Offer[], query: string): Offer[] {
  const wanted = folded(query);
  const tests = [
    ({ label }: Offer) => folded(label).startsWith(wanted),
    ({ written }: Offer) => folded(written).includes(wanted),
    ({ description = "" }: Offer) => folded(` ${description}`).includes(` ${wanted}`),
  ];
  return [...new Set(tests.flatMap((test) => offers.filter(test)))].slice(0, MOST_SHOWN);
}

function folded(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}
