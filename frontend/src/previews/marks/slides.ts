/** A drawn slide does not say which shape is which, so each paragraph is tagged in its XML first. */

import type { SlideData } from "@aiden0z/pptx-renderer";
import { type Figures, isInChart, type Placed } from "../../figures/numbers";
import { textsIn } from "../highlight";
import { addMarkStyles, chartMark, markRange, nthRange } from "./marking";

// Characters that take no room: a separator, then a number in Unicode's tag digits.
const TAG = /\u2063([\u{E0030}-\u{E0039}]+)/gu;
const TAG_ZERO = 0xe0030;

/** `slide` counts from 1. A tag holds its number's index among all the figures. */
export function tagged(xml: string, slide: number, { numbers }: Figures): string {
  if (!numbers.some(({ at }) => at?.slide === slide)) return xml;
  const tree = new DOMParser().parseFromString(xml, "text/xml");
  const tags = new Map<Element, string>();
  for (const [index, number] of numbers.entries()) {
    if (number.at?.slide !== slide || number.at.notes || isInChart(number)) continue;
    const text = paragraphAt(number, tree)?.querySelector("t");
    if (text) tags.set(text, (tags.get(text) ?? "") + tagFor(index));
  }
  for (const [text, tag] of tags) text.prepend(tag);
  return new XMLSerializer().serializeToString(tree);
}

export function markSlide(drawn: HTMLElement, slide: SlideData, number: number, figures: Figures) {
  addMarkStyles(drawn);
  for (const text of textsIn(drawn)) {
    const found = [...text.data.matchAll(TAG)].map(([, digits = ""]) => indexIn(digits));
    if (found.length === 0) continue;
    text.data = text.data.replace(TAG, "");
    const start = new Comment();
    text.before(start);
    for (const placed of found.flatMap((index) => figures.numbers[index] ?? [])) {
      const range = nthRange(placed, start.parentElement?.closest("div") ?? drawn, start);
      if (range) markRange(range, placed, figures);
    }
  }
  const charted = figures.numbers.filter((one) => one.at?.slide === number && isInChart(one));
  for (const { id, position, size } of slide.nodes) {
    const numbers = charted.filter(({ at }) => String(at?.shape) === id);
    const box = { left: position.x, top: position.y, width: size.w, height: size.h };
    if (numbers.length > 0) drawn.append(chartMark(numbers, figures, box));
  }
}

function paragraphAt({ at = {} }: Placed, tree: Document): Element | undefined {
  const shape = tree.querySelector(`cNvPr[id="${Number(at.shape)}"]`)?.parentElement?.parentElement;
  const row = shape?.querySelectorAll("tr")[Number(at.row) - 1];
  const holder = at.row ? row?.querySelectorAll("tc")[Number(at.column) - 1] : shape;
  return holder?.querySelectorAll("p")[Number(at.paragraph) - 1];
}

function tagFor(index: number): string {
  return `\u2063${String.fromCodePoint(...[...String(index)].map((digit) => TAG_ZERO + Number(digit)))}`;
}

function indexIn(digits: string): number {
  return Number([...digits].map((digit) => (digit.codePointAt(0) ?? 0) - TAG_ZERO).join(""));
}
