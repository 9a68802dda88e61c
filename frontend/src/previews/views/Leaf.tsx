import { useEffect, useRef, useState } from "react";
import { highlight, highlightBox } from "../highlight";
import type { Passage } from "../open";
import type { Book } from "./Leaves";
import type { Viewing } from "./viewing";

const PIXEL_STEP = 500;

type Props = Pick<Viewing, "onMissed"> & {
  book: Book;
  index: number;
  width: number;
  passage?: Passage;
};

/** One page or slide. It is drawn only while it is near the view, or holds the passage. */
export function Leaf({ book, index, width, passage, onMissed }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState(book.size);
  const [isNear, setNear] = useState(false);
  const [isBroken, setBroken] = useState(false);
  // In steps, so that resizing the window seldom draws it again.
  const pixels = Math.ceil((width * devicePixelRatio) / PIXEL_STEP) * PIXEL_STEP;
  const isDrawn = isNear || Boolean(passage);

  useEffect(() => {
    const leaf = host.current?.parentElement as HTMLElement;
    const observer = new IntersectionObserver(
      (entries) => setNear(Boolean(entries.at(-1)?.isIntersecting)),
      { root: leaf.closest("section"), rootMargin: "100%" },
    );
    observer.observe(leaf);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (!isDrawn || !host.current) return;
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: "open" });
    const leaving = new AbortController();
    if (passage) host.current.scrollIntoView();
    book.draw(index, root, leaving.signal, pixels).then(
      (own) => {
        setSize(own);
        if (!passage || leaving.signal.aborted) return;
        if (passage.pin?.box) highlightBox(root, passage.pin.box);
        else onMissed(!highlight(root, passage));
      },
      () => setBroken(!leaving.signal.aborted),
    );
    return () => {
      leaving.abort();
      root.replaceChildren();
    };
  }, [book, index, isDrawn, pixels, passage, onMissed]);

  const scale = width / size.width;
  return (
    <figure style={{ width }} className="mx-auto">
      <div style={{ height: size.height * scale }} className="overflow-clip bg-white shadow-sm">
        <div ref={host} style={{ ...size, scale }} className="relative origin-top-left" />
      </div>
      <figcaption className="py-1.5 text-center text-xs text-soft first-letter:uppercase">
        {book.noun} {index + 1} of {book.count}
        {isBroken && " is damaged, and cannot be shown"}
      </figcaption>
    </figure>
  );
}
