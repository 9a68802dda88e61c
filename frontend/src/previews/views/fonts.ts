const SERIF = /times|cambria|georgia|garamond|palatino|antiqua|baskerville|(?<!sans.)serif/i;
const FIXED = /courier|consolas|mono/i;

/** A browser that lacks a document's font would otherwise use Times for any of them. */
export function withFallback(family: string): string {
  if (FIXED.test(family)) return `${family}, monospace`;
  return `${family}, ${SERIF.test(family) ? "serif" : "Calibri, Carlito, sans-serif"}`;
}
