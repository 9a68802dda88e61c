import type { Passage } from "./open";
import { findPassage, findRows, letters, pinnedStart, type Span } from "./passage";

const MARK = "background: rgb(255 200 0 / 0.4); color: inherit; border-radius: 2px";
const VALUE = "background: none; color: inherit; outline: 2px solid #c77700; outline-offset: 1px";

/** Mark a passage and its value, and scroll there. With no pin, repeats count from `near` on. */
export function highlight(root: Node, passage: Passage, near?: Node | null): boolean {
  const { text, pin, counted } = passage;
  const texts = textsIn(root);
  const keys = texts.map(({ data }) => letters(data));
  const whole = keys.join("");
  const isBefore = (node: Text) =>
    near && near.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_PRECEDING;
  const pinned = pin ? pinnedStart(whole, text, pin) : undefined;
  const from = pinned ?? keys.slice(0, texts.findLastIndex(isBefore) + 1).join("").length;
  const marks = markSpans(
    root,
    counted ? findRows(whole, text) : findPassage(whole, text, from),
    MARK,
  );
  const start = from + letters(pin?.lead ?? "").length;
  const length = pinned === undefined ? 0 : letters(pin?.written ?? "").length;
  const values = length ? markSpans(root, [[start, start + length]], VALUE) : [];
  for (const value of values) value.dataset.cited = "value";
  (values[0] ?? marks[0])?.scrollIntoView({ block: "center", inline: "nearest" });
  return marks.length > 0;
}

/** A scan has no text to mark, so its line is framed. `page` is positioned. */
export function highlightBox(
  page: ParentNode,
  [left = 0, top = 0, right = 1, bottom = 1]: number[],
) {
  const mark = document.createElement("mark");
  const sides = [top, 1 - right, 1 - bottom, left].map((side) => `${side * 100}%`);
  mark.style.cssText = `${VALUE}; ${MARK}; position: absolute; inset: ${sides.join(" ")}`;
  page.append(mark);
  mark.scrollIntoView({ block: "center", inline: "nearest" });
}

function markSpans(root: Node, spans: Span[], style: string): HTMLElement[] {
  const marks: HTMLElement[] = [];
  let before = 0;
  for (const text of textsIn(root)) {
    const count = letters(text.data).length;
    const within = spans.filter(([start, end]) => start < before + count && end > before);
    const [first, last] = [within[0], within.at(-1)];
    if (first && last && text.data.trim()) {
      marks.push(mark(text, first[0] - before, last[1] - before, style));
    }
    before += count;
  }
  return marks;
}

export function textsIn(root: Node): Text[] {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) {
    if (walker.currentNode.parentElement?.localName !== "style") {
      texts.push(walker.currentNode as Text);
    }
  }
  return texts;
}

/** `start` and `end` count letters, and may lie outside this text. */
function mark(text: Text, start: number, end: number, style: string): HTMLElement {
  const range = text.ownerDocument.createRange();
  range.selectNodeContents(text);
  let [offset, count] = [0, 0];
  for (const character of text.data) {
    const own = letters(character).length;
    if (own && count === start) range.setStart(text, offset);
    if (count >= end && (own || /\s/.test(character))) {
      range.setEnd(text, offset);
      break;
    }
    offset += character.length;
    count += own;
  }
  const element = text.ownerDocument.createElement("mark");
  element.style.cssText = style;
  range.surroundContents(element);
  return element;
}
