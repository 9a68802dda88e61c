/** What a person has ticked and typed, and not yet approved. */

import type { Schemas } from "../../api/client";
import type { Version } from "../queries";

export type Proposal = Schemas["Proposal"];

export type Draft = {
  ticks: Record<string, boolean>;
  byHand: Proposal[];
  /** Secrets' values, by name. */
  values: Record<string, string>;
};

export const BLANK: Draft = { ticks: {}, byHand: [], values: {} };

export const idOf = ({ kind, target }: Proposal) => `${kind} ${target}`;

export function proposalsOf({ proposals }: Version, draft: Draft): Proposal[] {
  const all = [...proposals, ...draft.byHand];
  return all.filter((one, at) => all.findIndex((first) => idOf(first) === idOf(one)) === at);
}

export const isTicked = (one: Proposal, { ticks }: Draft) =>
  ticks[idOf(one)] ?? Boolean(one.granted);

export function tickedOf(version: Version, draft: Draft): Proposal[] {
  return proposalsOf(version, draft).filter((one) => isTicked(one, draft));
}

export function ticking(draft: Draft, some: Proposal[], to: boolean): Draft {
  const ticks = Object.fromEntries(some.map((one) => [idOf(one), to]));
  return { ...draft, ticks: { ...draft.ticks, ...ticks } };
}

/** Only the first is ticked. The rest are offered with it. */
export function adding(draft: Draft, added: Proposal[]): Draft {
  const others = draft.byHand.filter((one) => !added.map(idOf).includes(idOf(one)));
  return ticking({ ...draft, byHand: [...others, ...added] }, added.slice(0, 1), true);
}

/** A value that was typed for a secret that is no longer ticked is not stored. */
export function valuesOf(version: Version, draft: Draft): [name: string, value: string][] {
  const ticked = new Set(targets(tickedOf(version, draft), "secret"));
  return Object.entries(draft.values).filter(([name, value]) => value && ticked.has(name));
}

export function isChanged(version: Version, draft: Draft): boolean {
  const differs = (one: Proposal) => isTicked(one, draft) !== Boolean(one.granted);
  return proposalsOf(version, draft).some(differs) || valuesOf(version, draft).length > 0;
}

export function grantsOf(ticked: Proposal[]): Schemas["Grants"] {
  const has = (kind: Proposal["kind"]) => ticked.some((one) => one.kind === kind);
  return {
    capabilities: {
      network: targets(ticked, "host"),
      drive: { read: targets(ticked, "read"), write: targets(ticked, "write") },
      secrets: targets(ticked, "secret"),
    },
    commands: has("commands"),
    runtime: has("runtime"),
    image: has("image"),
    always_apply: has("always_apply"),
    tools: targets(ticked, "tool"),
  };
}

function targets(some: Proposal[], kind: Proposal["kind"]): string[] {
  return some.filter((one) => one.kind === kind).map(({ target }) => target);
}
