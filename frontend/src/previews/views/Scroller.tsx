import type { ComponentProps } from "react";

/** The part of a view that scrolls, by keyboard too. */
export function Scroller({ className = "", ...rest }: ComponentProps<"section">) {
  return (
    <section
      aria-label="Contents"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll only what has the focus.
      tabIndex={0}
      className={`relative min-h-0 flex-1 overflow-auto -outline-offset-2 ${className}`}
      {...rest}
    />
  );
}
