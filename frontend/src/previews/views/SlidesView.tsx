import {
  buildPresentation,
  buildTextIndex,
  type PptxFiles,
  parseZipLazyMedia,
  renderSlide,
  type SlideData,
  type TextIndexEntry,
} from "@aiden0z/pptx-renderer";
import type { Figures } from "../../figures/numbers";
import { markSlide, tagged } from "../marks/slides";
import { type Book, Leaves } from "./Leaves";
import { damaged, tameLinks, type Viewing } from "./viewing";

export default function SlidesView(viewing: Viewing) {
  return <Leaves open={openDeck} {...viewing} />;
}

async function openDeck(content: ArrayBuffer, name: string, figures?: Figures): Promise<Book> {
  const deck = await parseZipLazyMedia(content)
    .then((files) => withTags(withNumberedPlaceholders(withoutRemoteMedia(files)), figures))
    .then((files) => buildPresentation(files, { lazySlides: true }))
    .catch(() => Promise.reject(damaged(name)));
  if (deck.slides.length === 0) throw new Error(`'${name}' has no slides.`);
  const size = { width: deck.width, height: deck.height };
  let texts: TextIndexEntry[] | undefined;
  return {
    noun: "slide",
    count: deck.slides.length,
    size,
    async textOf(index) {
      texts ??= buildTextIndex(deck);
      return texts.flatMap(({ slideIndex, text }) => (slideIndex === index ? text : [])).join("");
    },
    async draw(index, into, signal) {
      const data = deck.slides[index] as SlideData;
      const slide = renderSlide(deck, data, { pdfjs: false });
      signal.addEventListener("abort", () => slide.dispose());
      const plain = document.createElement("div");
      plain.style.cssText = "all: initial; display: block; font-family: sans-serif";
      plain.append(slide.element);
      tameLinks(plain);
      if (figures) markSlide(slide.element, data, index + 1, figures);
      into.replaceChildren(plain);
      await slide.ready;
      for (const picture of plain.querySelectorAll("img")) picture.alt ||= "";
      return size;
    },
  };
}

function withTags(files: PptxFiles, figures?: Figures): PptxFiles {
  if (!figures) return files;
  const { slides } = buildPresentation(files, { lazySlides: true });
  for (const [index, { slidePath }] of slides.entries()) {
    files.slides.set(slidePath, tagged(files.slides.get(slidePath) ?? "", index + 1, figures));
  }
  return files;
}

/** A picture or a film may be only an address. Links stay, since they wait for a click. */
function withoutRemoteMedia(files: PptxFiles): PptxFiles {
  for (const parts of [files.slideRels, files.slideLayoutRels, files.slideMasterRels]) {
    for (const [name, xml] of parts) {
      const links = new DOMParser().parseFromString(xml, "text/xml");
      for (const link of links.querySelectorAll("[TargetMode]:not([TargetMode='Internal'])")) {
        if (!link.getAttribute("Type")?.endsWith("/hyperlink")) link.remove();
      }
      parts.set(name, new XMLSerializer().serializeToString(links));
    }
  }
  return files;
}

/** LibreOffice numbers no placeholder, and the renderer would then put each where the title is. */
function withNumberedPlaceholders(files: PptxFiles): PptxFiles {
  for (const parts of [files.slides, files.slideLayouts]) {
    for (const [name, xml] of parts) {
      parts.set(name, xml.replace(/<p:ph type="(?:subTitle|body)"(?=\/>)/g, '$& idx="9999"'));
    }
  }
  return files;
}
