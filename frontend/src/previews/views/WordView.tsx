import { renderAsync } from "docx-preview";
import { useState } from "react";
import type { Schemas } from "../../api/client";
import { highlight } from "../highlight";
import { markWord } from "../marks/word";
import { Opening } from "../Opening";
import type { Passage } from "../open";
import { numberIn } from "../passage";
import { Frame } from "./Frame";
import { withFallback } from "./fonts";
import { damaged, leastWidth, tameLinks, useRoom, type Viewing } from "./viewing";

type Word = Schemas["WordPreview"];

const MARGIN = 24;
const CSS = `html { scrollbar-width: thin; scrollbar-color: #8888 transparent }
body { margin: 0; overflow-x: hidden }
html .docx-wrapper { background: none; padding: ${MARGIN}px 0 48px }
html .docx-wrapper > section.docx { box-shadow: 0 1px 4px #0003; margin-bottom: ${MARGIN}px; hyphens: manual; overflow: clip }
td { padding: 0 5.4pt }
article p:has(.docx-tab-stop) { margin-right: -2pt }
html .docx :is(header, footer) p:has(.docx-tab-stop) :is(span, a) { white-space: pre }`;
const OPTIONS = {
  experimental: true, // Tab stops.
  useBase64URL: true,
  ignoreFonts: true,
  renderAltChunks: false,
};

export default function WordView({ word, ...viewing }: Viewing & { word: Word }) {
  const { name, passage, figures, zoom, onMissed, onFailure } = viewing;
  const [ref, room] = useRoom();
  const [width, setWidth] = useState<number>();

  async function fill({ body }: Document) {
    const content = Uint8Array.from(atob(word.content ?? ""), (byte) => byte.charCodeAt(0));
    await renderAsync(content, body, body, OPTIONS);
    tameLinks(body);
    addFallbackFonts(body);
    await drawCharts(word, body);
    if (figures) markWord(body, figures);
    const pages = [...body.querySelectorAll<HTMLElement>("section.docx")];
    setWidth(Math.max(600, ...pages.map((page) => page.offsetWidth)) + 2 * MARGIN);
    if (passage) requestAnimationFrame(() => onMissed(!mark(body, passage)));
  }

  const fitted = Math.max(room.width, leastWidth(viewing));
  const scale = width && room.width ? Math.min(fitted / width, 1.1) * zoom : 1;
  const across = Math.max(width ?? 0, room.width / scale);
  return (
    <div
      ref={ref}
      tabIndex={fitted * zoom > room.width ? 0 : undefined}
      className="relative flex min-h-0 flex-1 overflow-x-auto overflow-y-hidden -outline-offset-2"
    >
      {!width && <Opening />}
      <div
        style={{ width: Math.floor(across * scale) }}
        className={`absolute h-full overflow-clip ${width ? "" : "invisible"}`}
      >
        <Frame
          title={name}
          css={CSS}
          style={{ width: across, height: room.height / scale, transform: `scale(${scale})` }}
          onReady={(page) => fill(page).catch(() => onFailure(damaged(name)))}
        />
      </div>
    </div>
  );
}

function mark(body: HTMLElement, passage: Passage): boolean {
  const nth = (within: ParentNode | undefined, selector: string, word: string) =>
    within?.querySelectorAll(selector)[(numberIn(passage.place, word) ?? 0) - 1];
  const row = nth(nth(body, "article > table", "table"), "tr", "row");
  return highlight(body, passage, row ?? nth(body, "article > p", "paragraph"));
}

function addFallbackFonts(body: HTMLElement) {
  const rules = [...body.ownerDocument.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  for (const { style } of [
    ...rules,
    ...body.querySelectorAll("[style]"),
  ] as Partial<HTMLElement>[]) {
    if (style?.fontFamily) style.fontFamily = withFallback(style.fontFamily);
  }
}

async function drawCharts({ charts, theme }: Word, body: HTMLElement) {
  for (const [index, chart] of charts.entries()) {
    const { drawChart } = await import("./chart");
    body.querySelector(`#_Chart${index}`)?.append(await drawChart({ ...chart, theme }));
  }
}
