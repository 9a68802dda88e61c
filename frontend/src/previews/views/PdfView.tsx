// The "legacy" build is the one for browsers that are more than a few months old.
import { GlobalWorkerOptions, getDocument, TextLayer } from "pdfjs-dist/legacy/build/pdf.mjs";
import worker from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?url";
import type { Figures } from "../../figures/numbers";
import { markPage } from "../marks/pdf";
import { type Book, Leaves } from "./Leaves";
import css from "./pdf.css?inline";
import { damaged, type Viewing } from "./viewing";

GlobalWorkerOptions.workerSrc = worker;

const MOST_CANVAS_PIXELS = 12_000_000;

export default function PdfView(viewing: Viewing) {
  return <Leaves open={openPdf} {...viewing} />;
}

/** Only a page's picture and text are drawn: it has no layer for links, forms or actions. */
async function openPdf(data: ArrayBuffer, name: string, figures?: Figures): Promise<Book> {
  const loading = getDocument({
    data,
    isEvalSupported: false,
    cMapUrl: "/pdfjs/cmaps/",
    standardFontDataUrl: "/pdfjs/standard_fonts/",
    wasmUrl: "/pdfjs/wasm/",
  });
  const refuse = (error: Error) => {
    void loading.destroy();
    throw error.name === "PasswordException"
      ? new Error(`'${name}' is protected by a password. Save a copy without one.`)
      : damaged(name);
  };
  const pdf = await loading.promise.catch(refuse);
  const { width, height } = (await pdf.getPage(1).catch(refuse)).getViewport({ scale: 1 });
  return {
    noun: "page",
    count: pdf.numPages,
    size: { width, height },
    close: () => void loading.destroy(),
    async textOf(index) {
      const { items } = await (await pdf.getPage(index + 1)).getTextContent();
      return items.map((item) => ("str" in item ? item.str : "")).join("");
    },
    async draw(index, into, signal, pixels) {
      const page = await pdf.getPage(index + 1);
      signal.throwIfAborted();
      const viewport = page.getViewport({ scale: 1 });
      const finest = Math.sqrt(MOST_CANVAS_PIXELS / (viewport.width * viewport.height));
      const fine = page.getViewport({ scale: Math.min(pixels / viewport.width, finest) });
      const style = Object.assign(document.createElement("style"), { textContent: css });
      const canvas = Object.assign(document.createElement("canvas"), {
        width: fine.width,
        height: fine.height,
      });
      const container = document.createElement("div");
      into.replaceChildren(style, canvas, container);
      const painting = page.render({ canvas, viewport: fine });
      signal.addEventListener("abort", () => painting.cancel());
      const text = new TextLayer({
        textContentSource: page.streamTextContent(),
        container,
        viewport,
      });
      await Promise.all([painting.promise, text.render()]);
      page.cleanup();
      if (figures && !signal.aborted) markPage(container, index + 1, viewport.width, figures);
      return { width: viewport.width, height: viewport.height };
    },
  };
}
