import { type Figures, isInChart, type Placed } from "../../figures/numbers";
import { groupedBy } from "../../grouping";
import { addMarkStyles, type Box, chartMark, markRange, rangesOf } from "./marking";

const LEEWAY = 2;

/** `layer` is a page's clear text, and `width` the page's in points. */
export function markPage(layer: HTMLElement, page: number, width: number, figures: Figures) {
  const numbers = figures.numbers.filter(({ at }) => at?.page === page && at.box);
  const root = layer.getRootNode() as ShadowRoot;
  addMarkStyles(root);
  const drawn = root.host.getBoundingClientRect();
  const isIn =
    ({ left, top, width: across, height }: Box) =>
    (range: Range) => {
      const rect = range.getBoundingClientRect();
      const x = ((rect.x + rect.width / 2 - drawn.x) * width) / drawn.width - left;
      const y = ((rect.y + rect.height / 2 - drawn.y) * width) / drawn.width - top;
      return x > -LEEWAY && x < across + LEEWAY && y > -LEEWAY && y < height + LEEWAY;
    };
  for (const number of numbers.filter((one) => !isInChart(one))) {
    const range = [...rangesOf(number.text, layer)].filter(isIn(boxOf(number)))[number.nth ?? 0];
    if (range) markRange(range, number, figures);
  }
  for (const chart of groupedBy(numbers.filter(isInChart), ({ at }) => `${at?.box}`).values()) {
    root.append(chartMark(chart, figures, boxOf(chart[0] as Placed)));
  }
}

function boxOf({ at = {} }: Placed): Box {
  const [left = 0, top = 0, right = 0, bottom = 0] = at.box as number[];
  return { left, top, width: right - left, height: bottom - top };
}
