/** What `/` and `@` offer, and the plain text that each choice leaves in the message. */

import type { TriggerItem, TriggerMatch } from "@assistant-ui/react";
import type { Schemas } from "../../api/client";
import { folderOf, nameOf } from "../../files/paths";
import { folded } from "../../searching";

export type Offer = TriggerItem & {
  type: "skill" | "file" | "folder";
  written: string;
  /** What a skill expects after its name. */
  hint?: string | null;
};

const MOST_SHOWN = 30;

export const SKILL_START = /(?<=^\s*)\/(\S*)$/;
/** Not within a word, as in an email address. A quotation mark lets the name have spaces. */
export const FILE_START = /(?<![\w.@])@(?:"([^"\n]*)|([^\s"]*))$/;

export function started(start: RegExp, text: string, caret: number): TriggerMatch | null {
  const match = start.exec(text.slice(0, caret));
  return match && { query: match[1] ?? match[2] ?? "", offset: match.index, endOffset: caret };
}

export function skillOffer({
  name,
  description,
  argument_hint: hint,
}: Schemas["SkillEntry"]): Offer {
  return { id: name, type: "skill", label: name, description, hint, written: `/${name}` };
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
export function matcherOf(offers: Offer[]): (query: string) => Offer[] {
  const all = offers.map((offer) => ({
    offer,
    label: folded(offer.label),
    written: folded(offer.written),
    unmarked: folded(offer.written.replace(/^[/@]"?|"$/g, "")),
    description: folded(` ${offer.description ?? ""}`),
  }));
  return (query) => {
    const wanted = folded(query);
    const found = [
      ...all.filter(({ label, unmarked }) => label === wanted || unmarked === wanted),
      ...all.filter(({ label }) => label.startsWith(wanted)),
      ...all.filter(({ written }) => written.includes(wanted)),
      ...all.filter(({ description }) => description.includes(` ${wanted}`)),
    ];
    return [...new Set(found)].slice(0, MOST_SHOWN).map(({ offer }) => offer);
  };
}
