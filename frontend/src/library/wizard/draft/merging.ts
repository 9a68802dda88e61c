export const isSame = (one: unknown, other: unknown) =>
  JSON.stringify(one, inOrder) === JSON.stringify(other, inOrder);

function inOrder(_: string, value: unknown) {
  if (typeof value !== "object" || !value || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** `sent` went to the server after `base`, and may or may not have arrived. */
export type Edited<T> = { base: T; sent?: T; mine: T };

/** Each answer from whichever side changed it. Where both did, mine stands and is a clash. */
export function merged<T extends object>({ base, sent, mine }: Edited<T>, theirs: T) {
  const answers = { ...theirs };
  const clashes: (keyof T)[] = [];
  for (const key of Object.keys(theirs) as (keyof T)[]) {
    const from = sent && isSame(sent[key], theirs[key]) ? sent[key] : base[key];
    if (isSame(mine[key], from) || isSame(mine[key], theirs[key])) continue;
    answers[key] = mine[key];
    if (!isSame(theirs[key], from)) clashes.push(key);
  }
  return { answers, clashes };
}
