/** The numbers in a file or an answer, each traced or not. */

import type { Schemas } from "../api/client";
import { capitalised } from "../wording";

export type Traced = Schemas["Traced"];
export type Untraced = Schemas["Untraced"];
export type Placed = Traced | Untraced;

/** All those of one file or answer, in reading order, and the conversation that has their trails. */
export type Figures = { conversation: string; numbers: Placed[] };

type Parted = { traced?: Traced[]; untraced?: Untraced[] };

const WHY: Record<NonNullable<Untraced["why"]>, string> = {
  typed: "typed by the model",
  code: "from code, not checked",
  changed: "changed since it was handed over",
  added: "added since it was handed over",
  unknown: "not from a file that was made here",
};

export function figuresOf(conversation: string, { traced = [], untraced = [] }: Parted): Figures {
  const numbers = [...traced, ...untraced].sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
  return { conversation, numbers };
}

export function isTraced(number: Placed): number is Traced {
  return "figure" in number;
}

export function whyUntraced({ why = "typed" }: Untraced): string {
  return WHY[why];
}

/** What it is, or why that is not known. */
export function described(number: Placed): string {
  if (isTraced(number)) return labelOf(number.label) || "Traced";
  const why = whyUntraced(number);
  return isAltered(number) ? capitalised(why) : `Not traced: ${why}`;
}

export function isAltered({ why }: Untraced): boolean {
  return why === "changed" || why === "added";
}

export function isInChart({ at = {}, place }: Placed): boolean {
  return "chart" in at || "picture" in at || (!at.sheet && /(^|, )(chart|picture)\b/.test(place));
}

/** A chart's numbers all have one place, so each is told by its point: "8 Nov" in "8 Nov: 1,014". */
export function placeOf(number: Placed): string {
  const { text, place, context = "" } = number;
  const clauses = isInChart(number) ? context.split(/[;.] /) : [];
  const point = clauses
    .find((clause) => clause.includes(`: ${text}`))
    ?.split(": ")
    .at(-2);
  return capitalised(point ? `${place}, ${point}` : place);
}

/** A field's name may be written as code would write it: `first_response_hours`. */
export function labelOf(label: string): string {
  return capitalised(label.replaceAll("_", " "));
}
