import { type Figures, isInChart, isTraced, type Placed } from "../../figures/numbers";
import { groupedBy } from "../../grouping";
import { addMarkStyles, chartMark, markRange, nthRange, rangesOf } from "./marking";

/** Each bookmark, such as a figure's `_Dabhand3`, is an empty element with that id. */
export function markWord(body: HTMLElement, figures: Figures) {
  addMarkStyles(body);
  // A header's bookmark is on each page.
  const anchors = groupedBy(body.querySelectorAll("span[id]"), ({ id }) => id);
  const paragraphOf = ({ at }: Placed) =>
    anchors.get(`_Paragraph${at?.paragraph}`)?.[0]?.closest("p");
  const mark = (number: Placed, range?: Range) => range && markRange(range, number, figures);

  for (const number of figures.numbers.filter((one) => !isInChart(one))) {
    const bookmarks = isTraced(number) && anchors.get(`_Dabhand${number.bookmark}`);
    const paragraph = paragraphOf(number);
    if (bookmarks) {
      for (const bookmark of bookmarks) {
        const [range] = rangesOf(number.text, bookmark.closest("p") ?? body, bookmark);
        mark(number, range);
      }
    } else if (paragraph) {
      mark(number, nthRange(number, paragraph));
    } else if (number.at?.paragraph === undefined) {
      mark(number, byItsWords(number, body));
    }
  }

  const charts = groupedBy(figures.numbers.filter(isInChart), ({ place }) => place);
  for (const numbers of charts.values()) {
    const picture = pictureOf(numbers[0] as Placed, paragraphOf(numbers[0] as Placed), body);
    picture?.append(chartMark(numbers, figures));
  }
}

/** For headers, notes, and files that were handed over before paragraphs were recorded. */
function byItsWords(number: Placed, body: HTMLElement): Range | undefined {
  const story = ["header", "footer"].includes(number.place) ? number.place : ".docx";
  for (const paragraph of body.querySelectorAll(`${story} p`)) {
    const range = mayHold(paragraph.textContent, number) && nthRange(number, paragraph);
    if (range && !range.startContainer.parentElement?.closest("[data-figure]")) return range;
  }
}

function mayHold(paragraph: string, { text, context = "" }: Placed): boolean {
  const bare = (words: string) => words.replace(/\s/g, "");
  return bare(paragraph) === bare(text) || bare(paragraph).includes(bare(context || text));
}

/** The first of its paragraph's that has no mark yet. With no paragraph, only a lone one is sure. */
function pictureOf(number: Placed, paragraph: Element | null | undefined, body: HTMLElement) {
  const pictures = [...(paragraph ?? body).querySelectorAll("article div:has(> img)")];
  const isSure = paragraph || (number.at?.paragraph === undefined && pictures.length === 1);
  return isSure ? pictures.find((picture) => !picture.querySelector("[data-chart]")) : undefined;
}
