import { create } from "zustand";
import { finder } from "../../searching";
import type { Entry } from "../queries";
import { hasDraft, isWaiting } from "../StateBadges";

export const STATES = {
  published: { name: "In use", holds: (one: Entry) => one.state === "published" },
  pinned: { name: "Pinned", holds: (one: Entry) => one.is_pinned },
  draft: { name: "With a draft", holds: hasDraft },
  waiting: { name: "To review", holds: isWaiting },
  shadowed: { name: "Shadowed", holds: (one: Entry) => one.state === "shadowed" },
  off: { name: "Switched off", holds: (one: Entry) => one.state === "off" },
};

export type Filters = { source: string; runtime: string; state: keyof typeof STATES | "" };

export const UNSIFTED = { typed: "", source: "", runtime: "", state: "" } as const;

/** It outlasts a visit to a skill, so that the next result can be opened. */
export const useSifting = create<Filters & { typed: string }>(() => UNSIFTED);

export function filtered(all: Entry[], { source, runtime, state }: Filters): Entry[] {
  return all.filter(
    (one) =>
      (!source || one.source === source) &&
      (!runtime || one.runtime_type === runtime) &&
      (!state || STATES[state].holds(one)),
  );
}

/**
 * The agent's ranking comes first, and then what holds every word and was not ranked, as a draft
 * never is. The ranking's tail, past the last that holds every word, is only `related`. Those with
 * the words in their names go before all, so that one which is not in use can be found too.
 */
export function inOrder(among: Entry[], ranking: string[], literal: Entry[], typed: string) {
  const inUse = new Map(
    among.flatMap((one) => (one.state === "published" ? [[one.name, one]] : [])),
  );
  const ranked = ranking.flatMap((name) => inUse.get(name) ?? []);
  const holding = new Set(literal);
  const cut = literal.length ? ranked.findLastIndex((one) => holding.has(one)) + 1 : ranked.length;
  const found = [...ranked.slice(0, cut), ...literal];
  const named = finder(found, ({ name, title }) => `${name} ${title}`)(typed);
  return { found: [...new Set([...named, ...found])], related: ranked.slice(cut) };
}
