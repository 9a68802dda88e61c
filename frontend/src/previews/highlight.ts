import { findPassage, letters } from "./passage";

const MARK = "background: rgb(255 200 0 / 0.4); color: inherit; border-radius: 2px";

/** Mark a passage and scroll to it. Of repeats, it takes the first from `near` on. */
export function highlight(root: Node, passage: string, near?: Node | null): boolean {
  const texts = textsIn(root);
  const keys = texts.map(({ data }) => letters(data));
  const isBefore = (text: Text) =>
    near && near.compareDocumentPosition(text) & Node.DOCUMENT_POSITION_PRECEDING;
  const from = keys.slice(0, texts.findLastIndex(isBefore) + 1).join("").length;
  const spans = findPassage(keys.join(""), passage, from);
  const marks: HTMLElement[] = [];
  let before = 0;
  for (const [index, text] of texts.entries()) {
    const count = keys[index]?.length ?? 0;
    const within = spans.filter(([start, end]) => start < before + count && end > before);
    const [first, last] = [within[0], within.at(-1)];
    if (first && last && text.data.trim()) {
      marks.push(mark(text, first[0] - before, last[1] - before));
    }
    before += count;
  }
  marks[0]?.scrollIntoView({ block: "center", inline: "nearest" });
  return marks.length > 0;
}

function textsIn(root: Node): Text[] {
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
function mark(text: Text, start: number, end: number): HTMLElement {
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
  element.style.cssText = MARK;
  range.surroundContents(element);
  return element;
}
