/** For comparing in any case and accent. */
export function folded(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}

/** Reads the items once, and then finds those that hold every word typed. */
export function finder<T>(items: T[], textOf: (item: T) => string): (typed: string) => T[] {
  const texts = items.map((item) => folded(textOf(item)));
  return (typed) => {
    const words = folded(typed).split(/\s+/);
    return items.filter((_, at) => words.every((word) => texts[at]?.includes(word)));
  };
}
