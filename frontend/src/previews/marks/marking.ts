/** Making the numbers in a drawn document open their trails. */

import css from "../../figures/marks.css?inline";
import { described, type Figures, isTraced, type Placed } from "../../figures/numbers";
import { chartStep, openTrail, type Step } from "../../figures/trail/open";
import { counted } from "../../wording";
import { textsIn } from "../highlight";

export type Box = { left: number; top: number; width: number; height: number };

/** Frames and shadow roots do not share the page's styles. */
export function addMarkStyles(root: ParentNode) {
  root.append(Object.assign(document.createElement("style"), { textContent: css }));
}

/** Each place where some text stands, from `from` on. It may run over several nodes. */
export function* rangesOf(text: string, root: Node, from?: Node): Generator<Range> {
  const isBefore = (node: Text) =>
    from && from.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_PRECEDING;
  const nodes = textsIn(root).filter((node) => !isBefore(node));
  const plain = (words: string) => words.replace(/\s/g, " ");
  const [whole, wanted] = [plain(nodes.map(({ data }) => data).join("")), plain(text)];
  if (!wanted) return;
  let [index, passed] = [0, 0];
  const pointAt = (offset: number): [Text, number] => {
    while (passed + (nodes[index] as Text).length <= offset)
      passed += (nodes[index++] as Text).length;
    return [nodes[index] as Text, offset - passed];
  };
  for (let at = whole.indexOf(wanted); at >= 0; at = whole.indexOf(wanted, at + wanted.length)) {
    const range = new Range();
    range.setStart(...pointAt(at));
    const [last, offset] = pointAt(at + wanted.length - 1);
    range.setEnd(last, offset + 1);
    yield range;
  }
}

export function nthRange({ text, nth = 0 }: Placed, root: Node, from?: Node): Range | undefined {
  for (const range of rangesOf(text, root, from)) if (nth-- === 0) return range;
}

/** A number in several nodes is marked in each, and only the first takes the focus. */
export function markRange(range: Range, number: Placed, figures: Figures) {
  const { startContainer, startOffset, endContainer, endOffset } = range;
  const around = range.commonAncestorContainer;
  const nodes = startContainer === endContainer ? [around as Text] : textsIn(around);
  for (const node of nodes.filter((one) => range.intersectsNode(one))) {
    if (node === endContainer) node.splitText(endOffset);
    const piece = node === startContainer ? node.splitText(startOffset) : node;
    const mark = opener([number], { number }, figures);
    if (node !== startContainer) mark.tabIndex = -1;
    mark.title = described(number);
    piece.replaceWith(mark);
    mark.append(piece);
  }
}

/** With no box, it covers the positioned element that it is put in. */
export function chartMark(numbers: Placed[], figures: Figures, box?: Box): HTMLElement {
  const mark = opener(numbers, chartStep(numbers), figures);
  mark.dataset.chart = "";
  mark.title = `Chart drawn from ${counted(numbers.length, "figure")}`;
  if (!box) mark.style.inset = "0";
  for (const [side, pixels] of Object.entries(box ?? {})) {
    mark.style.setProperty(side, `${pixels}px`);
  }
  return mark;
}

// Not a <button> or a <span>, which would take on the document's own styles for those.
function opener(numbers: Placed[], step: Step, figures: Figures): HTMLElement {
  const mark = Object.assign(document.createElement("data"), { role: "button", tabIndex: 0 });
  mark.dataset.figure = numbers.every(isTraced) ? "traced" : "untraced";
  const open = (event: Event) => {
    event.preventDefault();
    openTrail(figures, step, mark);
  };
  mark.addEventListener("click", open);
  mark.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && open(event));
  return mark;
}
