import type { Schemas } from "../../../api/client";

export type Customisation = Schemas["Customisation"];
export type Setting = Schemas["Setting"];
export type Value = NonNullable<Setting["value"]>;

export const idOf = ({ kind, key }: Setting) => `${kind}:${key}`;

export function withValue(all: Customisation, setting: Setting, value: Value): Customisation {
  const groups = all.groups.map((group) => ({
    ...group,
    settings: group.settings.map((one) => (idOf(one) === idOf(setting) ? { ...one, value } : one)),
  }));
  return { ...all, groups };
}

export function entriesOf({ value, usual }: Setting): string[] {
  return [value ?? usual ?? []].flat();
}

export function changesIn({ groups }: Customisation): string[] {
  return groups
    .flatMap(({ settings }) => settings)
    .filter(({ value, usual }) => value && String(value) !== String(usual))
    .map((one) => `${one.label} → ${entriesOf(one).filter(Boolean).join(", ") || "none"}`);
}

/** What the report will say unless told otherwise: "Tickets a week" follows "Tickets". */
export function usualOf({ usual, follows = [] }: Setting, all: Customisation): string {
  let text = String(usual ?? "");
  for (const other of all.groups.flatMap(({ settings }) => settings)) {
    const [old, name] = [String(other.usual), String(other.value ?? "").trim()];
    if (other.kind === "labels" || !follows.includes(other.key) || !name) continue;
    text = text.includes(old)
      ? text.replace(old, () => name)
      : text.replace(old.toLowerCase(), () => inASentence(name));
  }
  return text;
}

function inASentence(name: string): string {
  const words = name.split(" ");
  const isTitle = words.every((word) => /^\p{Lu}/u.test(word));
  const isPlain = (word: string, at: number) => (isTitle || !at) && /^.\p{Ll}+$/u.test(word);
  return words.map((word, at) => (isPlain(word, at) ? word.toLowerCase() : word)).join(" ");
}
