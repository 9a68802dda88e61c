import { useLayoutEffect, useRef } from "react";

const LEAST_ZOOM = 0.7;

/** For a box whose one child shrinks to its width, while it can be read. Past that, it scrolls. */
export function useFitted(content: unknown) {
  const box = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: other content has another width.
  useLayoutEffect(() => {
    const outer = box.current;
    const inner = outer?.firstElementChild;
    if (!outer || !(inner instanceof HTMLElement)) return;
    let width = 0;
    function shrink(canvas: HTMLElement, { style }: HTMLElement) {
      if (canvas.offsetWidth === width) return;
      width = canvas.offsetWidth;
      const { scrollTop } = canvas;
      style.zoom = "1";
      style.zoom = String(Math.max(LEAST_ZOOM, canvas.clientWidth / canvas.scrollWidth || 1));
      canvas.scrollTo((canvas.scrollWidth - canvas.clientWidth) / 2, scrollTop);
    }
    shrink(outer, inner);
    // Zooming changes the box's height, which an observer's own callback may not do.
    const resizing = new ResizeObserver(() => requestAnimationFrame(() => shrink(outer, inner)));
    resizing.observe(outer);
    return () => resizing.disconnect();
  }, [content]);
  return box;
}
