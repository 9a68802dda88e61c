/** A chart is the same XML in Word, Excel and PowerPoint, so each is drawn as a slide of its own. */

import {
  buildPresentation,
  type PptxFiles,
  renderSlide,
  type SlideRendererOptions,
} from "@aiden0z/pptx-renderer";

export type Chart = { xml: string; theme: string; width: number; height: number };

const EMU_IN_PIXEL = 9525;
const OFFICE = "http://schemas.openxmlformats.org";
const SPACES = `xmlns:p="${OFFICE}/presentationml/2006/main" xmlns:a="${OFFICE}/drawingml/2006/main"
  xmlns:c="${OFFICE}/drawingml/2006/chart" xmlns:r="${OFFICE}/officeDocument/2006/relationships"`;

/** It holds pictures and not canvases, which a frame with no scripts would leave blank. */
export async function drawChart(chart: Chart): Promise<HTMLElement> {
  const deck = buildPresentation(deckOf(chart));
  const chartInstances: SlideRendererOptions["chartInstances"] = new Set();
  const slide = renderSlide(deck, deck.slides[0] as (typeof deck.slides)[0], { chartInstances });
  const offstage = document.body.appendChild(document.createElement("div"));
  offstage.style.cssText = "position: fixed; left: -9999px; top: 0";
  offstage.append(slide.element);
  try {
    await slide.ready;
    for (const drawn of chartInstances) {
      const option = drawn.getOption();
      drawn.clear();
      drawn.setOption({ ...option, animation: false });
      const picture = Object.assign(new Image(), { alt: "Chart" });
      picture.src = drawn.getDataURL({ pixelRatio: 2 });
      picture.style.cssText = "display: block; width: 100%; height: 100%";
      drawn.getDom().querySelector("canvas")?.replaceWith(picture);
    }
    const copy = slide.element.cloneNode(true) as HTMLElement;
    Object.assign(copy.style, { display: "inline-block", textIndent: "0", textAlign: "left" });
    return copy;
  } finally {
    slide.dispose();
    offstage.remove();
  }
}

function deckOf({ xml, theme, width, height }: Chart): PptxFiles {
  const size = `cx="${width * EMU_IN_PIXEL}" cy="${height * EMU_IN_PIXEL}"`;
  const shapes = (inside = "") => `<p:cSld><p:spTree>${inside}</p:spTree></p:cSld>`;
  const frame = `<p:graphicFrame><p:xfrm><a:off x="0" y="0"/><a:ext ${size}/></p:xfrm><a:graphic>
    <a:graphicData uri="${OFFICE}/drawingml/2006/chart"><c:chart r:id="chart"/></a:graphicData>
    </a:graphic></p:graphicFrame>`;
  const colours = `<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2"/>`;
  return {
    contentTypes: "",
    presentation: `<p:presentation ${SPACES}><p:sldIdLst><p:sldId id="256" r:id="slide"/></p:sldIdLst>
      <p:sldSz ${size}/></p:presentation>`,
    presentationRels: links("slide"),
    slides: part("slide", `<p:sld ${SPACES}>${shapes(frame)}</p:sld>`),
    slideRels: linksOf("slide", "slideLayout", "chart"),
    slideLayouts: part("slideLayout", `<p:sldLayout ${SPACES}>${shapes()}</p:sldLayout>`),
    slideLayoutRels: linksOf("slideLayout", "slideMaster"),
    slideMasters: part("slideMaster", `<p:sldMaster ${SPACES}>${shapes()}${colours}</p:sldMaster>`),
    slideMasterRels: linksOf("slideMaster", "theme"),
    themes: theme ? part("theme", theme) : new Map(),
    charts: part("chart", xml),
    media: new Map(),
    chartStyles: new Map(),
    chartColors: new Map(),
    diagramDrawings: new Map(),
  };
}

function part(kind: string, xml: string) {
  return new Map([[`ppt/${kind}s/${kind}1.xml`, xml]]);
}

function linksOf(kind: string, ...others: string[]) {
  return new Map([[`ppt/${kind}s/_rels/${kind}1.xml.rels`, links(...others)]]);
}

function links(...kinds: string[]): string {
  const each = kinds.map(
    (kind) => `<Relationship Id="${kind}" Target="/ppt/${kind}s/${kind}1.xml"
      Type="${OFFICE}/officeDocument/2006/relationships/${kind}"/>`,
  );
  return `<Relationships xmlns="${OFFICE}/package/2006/relationships">${each.join("")}</Relationships>`;
}
