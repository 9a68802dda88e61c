/** Finding a passage by its letters and digits, since each format spaces and marks text its way. */

type Pin = { before: string; after: string; nth: number };

export type Span = [start: number, end: number];

const LEAST_LETTERS = 12;
const WIDEST_GAP = 600;

export function letters(text: string): string {
  const plain = text.normalize("NFKD").toLowerCase().replaceAll("ς", "σ");
  return plain.replace(/[^\p{L}\p{N}]/gu, "");
}

/** Where the passage is in `whole`, which is letters. A repeat at or after `from` is preferred. */
export function findPassage(whole: string, passage: string, from = 0): Span[] {
  const find = (wanted: string) => {
    const start = whole.indexOf(wanted, from);
    return start < 0 ? whole.indexOf(wanted) : start;
  };
  const all = letters(passage);
  if (!all) return [];
  const start = find(all);
  if (start >= 0) return [[start, start + all.length]];

  // Something stands between its parts, such as a footnote's number or the text of another column.
  const pieces = passage
    .split(/\n| \| |(?<=[.!?:;,。)])\s/)
    .map(letters)
    .filter(Boolean);
  const least = Math.min(LEAST_LETTERS, all.length / 2);
  const anchor = pieces
    .toSorted((one, other) => other.length - one.length)
    .find((piece) => piece.length >= least && whole.includes(piece));
  if (!anchor) return [];
  const place = pieces.indexOf(anchor);
  let [first, last] = [find(anchor), find(anchor) + anchor.length];
  const spans: Span[] = [[first, last]];
  for (const piece of pieces.slice(place + 1)) {
    const next = whole.indexOf(piece, last);
    if (next < 0 || next - last > gapBefore(piece)) continue;
    last = next + piece.length;
    spans.push([next, last]);
  }
  for (const piece of pieces.slice(0, place).reverse()) {
    const next = whole.slice(0, first).lastIndexOf(piece);
    if (next < 0 || first - next - piece.length > gapBefore(piece)) continue;
    first = next;
    spans.unshift([next, next + piece.length]);
  }
  return spans;
}

/** Rows that need not follow one another, one to a line. Only whole ones are taken. */
export function findRows(whole: string, rows: string): Span[] {
  const spans: Span[] = [];
  for (const row of rows.split("\n").map(letters).filter(Boolean)) {
    const start = whole.indexOf(row, spans.at(-1)?.[1]);
    if (start >= 0) spans.push([start, start + row.length]);
  }
  return spans;
}

/** Where the repeat begins whose neighbours are most like those that it had when it was read. */
export function pinnedStart(whole: string, passage: string, pin: Pin): number | undefined {
  const [wanted, before, after] = [letters(passage), letters(pin.before), letters(pin.after)];
  const starts: number[] = [];
  for (
    let at = whole.indexOf(wanted);
    wanted && at >= 0;
    at = whole.indexOf(wanted, at + wanted.length)
  ) {
    starts.push(at);
  }
  const likeness = starts.map((start) => {
    let [back, on] = [0, 0];
    while (back < before.length && whole[start - back - 1] === before.at(-back - 1)) back++;
    while (on < after.length && whole[start + wanted.length + on] === after[on]) on++;
    return back + on;
  });
  const best = likeness.reduce((most, one) => Math.max(most, one), 0);
  return starts[likeness[pin.nth] === best ? pin.nth : likeness.indexOf(best)];
}

/** A short piece is soon found by chance. */
function gapBefore(piece: string): number {
  return Math.min(piece.length * 10, WIDEST_GAP);
}

/** The number after a word in a place: 2 for "page" in "page 2, line 7". */
export function numberIn(place: string | undefined, word: string): number | undefined {
  const found = place?.match(new RegExp(`(?:^|, )${word} (\\d+)`));
  return found ? Number(found[1]) : undefined;
}
