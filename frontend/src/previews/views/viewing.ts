import { type RefCallback, useCallback, useState } from "react";
import type { Figures } from "../../figures/numbers";
import type { Previewed } from "../open";

/** What each view is given. It reports a passage that it cannot find, and a file that it cannot draw. */
export type Viewing = Previewed & {
  zoom: number;
  /** A delivered file's, to be marked. */
  figures?: Figures;
  onMissed: (isMissed: boolean) => void;
  onFailure: (error: Error) => void;
};

export function damaged(name: string): Error {
  return new Error(`'${name}' is cut short or damaged. Save or download it again.`);
}

/** The least that a page is drawn across. Evidence must be legible, even if it then scrolls. */
export function leastWidth({ source, passage }: Previewed): number {
  return passage && "sha256" in source ? 580 : 0;
}

/** The room inside an element, as it changes. */
export function useRoom(): [RefCallback<HTMLElement>, { width: number; height: number }] {
  const [room, setRoom] = useState({ width: 0, height: 0 });
  const ref = useCallback((element: HTMLElement) => {
    const observer = new ResizeObserver(([entry]) => entry && setRoom(entry.contentRect));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, room];
}

/** A document's links may lead to the web, in a new tab, or within the frame, and nowhere else. */
export function tameLinks(root: ParentNode) {
  for (const link of root.querySelectorAll("a, area")) {
    const href = link.getAttribute("href") ?? "";
    for (const name of ["href", "xlink:href", "target", "ping"]) link.removeAttribute(name);
    if (/^(https?|mailto):/i.test(href)) {
      const leaving = { href, title: href, target: "_blank", rel: "noreferrer" };
      for (const [name, value] of Object.entries(leaving)) link.setAttribute(name, value);
    } else if (href.startsWith("#") && link.ownerDocument !== document) {
      link.setAttribute("href", `about:srcdoc${href}`);
    }
  }
}
