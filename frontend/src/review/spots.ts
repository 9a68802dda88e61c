/** Showing a document's lines so that a value in them can be pointed at. */

export const SPOT =
  "mx-px inline-flex min-w-6 justify-center rounded-md bg-accent/10 px-1 text-left leading-6 font-medium text-accent hover:bg-accent hover:text-on-accent";

/** A paragraph alone, or the rows of one table. */
export function blocksOf<Line extends { table: number | null }>(
  lines: Line[],
): [Line, ...Line[]][] {
  const blocks: [Line, ...Line[]][] = [];
  for (const line of lines) {
    const last = blocks.at(-1);
    if (line.table !== null && last?.[0].table === line.table) last.push(line);
    else blocks.push([line]);
  }
  return blocks;
}

/** The server counts characters, where `slice` would count an emoji as two. */
export function between(text: string, start = 0, end?: number): string {
  return [...text].slice(start, end).join("");
}
