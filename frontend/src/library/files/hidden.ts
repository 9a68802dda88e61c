/** Characters that a model reads and a person cannot see. */

export type Piece = { text: string; isHidden: boolean };

// An emoji is built of such characters, so it is matched first, to be left alone.
const EMOJI = String.raw`(?:\p{Extended_Pictographic}[\uFE0F\p{Emoji_Modifier}]?(?:\u200D(?=\p{Extended_Pictographic}))?|[\d#*]\uFE0F\u20E3)`;
const HIDDEN = String.raw`(?:(?![\t\n\r])[\p{Cc}\p{Cf}\p{Co}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])+`;
const RUNS = new RegExp(`${EMOJI}|(${HIDDEN})`, "gu");
const TAGS = 0xe0000;
const MOST_NAMED = 4;

export function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = [];
  let from = 0;
  for (const { 1: run, index } of text.matchAll(RUNS)) {
    if (!run) continue;
    pieces.push({ text: text.slice(from, index), isHidden: false });
    pieces.push({ text: spelt(run), isHidden: true });
    from = index + run.length;
  }
  return [...pieces, { text: text.slice(from), isHidden: false }];
}

export function revealed(text: string): string {
  return piecesOf(text)
    .map((piece) => (piece.isHidden ? `‹${piece.text}›` : piece.text))
    .join("");
}

/** Tag characters are an invisible copy of ASCII, so what they say is given. */
function spelt(run: string): string {
  const codes = Array.from(run, (character) => character.codePointAt(0) ?? 0);
  const tags = codes.map((code) => code - TAGS).filter((code) => code >= 0x20 && code < 0x7f);
  if (tags.length) return `hidden: ${tags.map((code) => String.fromCharCode(code)).join("")}`;
  if (codes.length > MOST_NAMED) return `${codes.length} hidden characters`;
  return codes.map((code) => `U+${code.toString(16).toUpperCase().padStart(4, "0")}`).join(" ");
}
