import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import type { Figures } from "../../figures/numbers";
import { Opening } from "../Opening";
import type { Passage } from "../open";
import { findPassage, letters, numberIn } from "../passage";
import { contentOf, WHILE_OPEN } from "../queries";
import { Leaf } from "./Leaf";
import { Scroller } from "./Scroller";
import { leastWidth, useRoom, type Viewing } from "./viewing";

type Size = { width: number; height: number };

/** A PDF's pages or a deck's slides. */
export type Book = {
  noun: "page" | "slide";
  count: number;
  /** That of the first leaf, which stands for the others until they are drawn. */
  size: Size;
  textOf: (index: number) => Promise<string>;
  /** Gives the leaf's own size. The signal says when to let go of what was drawn. */
  draw: (index: number, into: ShadowRoot, signal: AbortSignal, pixels: number) => Promise<Size>;
  close?: () => void;
};

type Props = Viewing & {
  open: (content: ArrayBuffer, name: string, figures?: Figures) => Promise<Book>;
};

export function Leaves({ open, ...viewing }: Props) {
  const { name, source, passage, figures, openedAt, zoom, onMissed, onFailure } = viewing;
  const [ref, room] = useRoom();
  const { data, error } = useQuery({
    queryKey: ["leaves", source, passage, openedAt],
    async queryFn() {
      const book = await open(await contentOf(source), name, figures);
      return { book, cited: passage && (await leafWith(passage, book)) };
    },
    structuralSharing: false,
    ...WHILE_OPEN,
  });
  useEffect(() => void (error && onFailure(error)), [error, onFailure]);
  useEffect(() => {
    if (data && passage && data.cited === undefined) onMissed(true);
    return data?.book.close;
  }, [data, passage, onMissed]);
  if (!data) return <Opening />;
  const fitted = Math.max(room.width, data.book.noun === "page" ? leastWidth(viewing) : 0);
  return (
    <Scroller ref={ref} className="space-y-2 overflow-y-scroll p-4">
      {room.width > 0 &&
        Array.from({ length: data.book.count }, (_, index) => (
          <Leaf
            // biome-ignore lint/suspicious/noArrayIndexKey: a leaf is known by its number.
            key={index}
            book={data.book}
            index={index}
            width={fitted * zoom}
            passage={index === data.cited ? passage : undefined}
            onMissed={onMissed}
          />
        ))}
    </Scroller>
  );
}

/** The leaf that the passage's place names, or else the first that holds it. */
async function leafWith({ text, place }: Passage, book: Book): Promise<number | undefined> {
  const named = numberIn(place, book.noun);
  if (named && named <= book.count) return named - 1;
  let best: { index?: number; found: number } = { found: 0 };
  for (let index = 0; index < book.count && best.found < letters(text).length; index++) {
    const spans = findPassage(letters(await book.textOf(index)), text);
    const found = spans.reduce((sum, [start, end]) => sum + end - start, 0);
    if (found > best.found) best = { index, found };
  }
  return best.index;
}
