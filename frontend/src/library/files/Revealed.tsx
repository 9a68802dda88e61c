import { Children } from "react";
import { piecesOf } from "./hidden";

/** A stranger's text, with any hidden characters made visible. */
export function Revealed({ children }: { children: string }) {
  const pieces = piecesOf(children).map(({ text, isHidden }) =>
    isHidden ? (
      // biome-ignore lint/correctness/useJsxKeyInIterable: `toArray` gives each a key.
      <mark title="This is invisible in the file" className="rounded bg-danger px-1 text-card">
        {text}
      </mark>
    ) : (
      text
    ),
  );
  return Children.toArray(pieces);
}
