import DOMPurify from "dompurify";
import { highlight } from "../highlight";
import { Frame } from "./Frame";
import { tameLinks, type Viewing } from "./viewing";

const CSS = `html { background: white }
body { margin: 20px; font: 15px/1.5 system-ui, sans-serif; overflow-wrap: break-word }
img { max-width: 100% }`;

/** A web page or an email. */
export default function HtmlView({ html, name, passage, onMissed }: Viewing & { html: string }) {
  function fill({ body }: Document) {
    const content = DOMPurify.sanitize(html, {
      RETURN_DOM_FRAGMENT: true,
      FORCE_BODY: true,
      FORBID_TAGS: ["form", "audio", "video", "source", "track", "title"],
      FORBID_ATTR: ["srcset", "background"],
    });
    // The frame would refuse to fetch them, but a description is better than a broken picture.
    for (const picture of content?.querySelectorAll("img:not([src^='data:'])") ?? []) {
      picture.replaceWith(picture.getAttribute("alt") ?? "");
    }
    body.replaceChildren(content ?? "");
    tameLinks(body);
    if (passage) onMissed(!highlight(body, passage));
  }
  return <Frame title={name} css={CSS} onReady={fill} />;
}
