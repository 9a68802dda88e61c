import { create } from "zustand";
import type { Schemas } from "../api/client";

/** Where a file is kept. A drive path has no `drive/` before it. */
export type Source =
  | { delivery: string }
  | { conversation: string; path: string }
  | { drive: string }
  | { conversation: string; sha256: string; name?: string };

/** Words to scroll to and highlight. `place`, such as "page 3", tells repeats apart. */
export type Passage = {
  text: string;
  place?: string;
  /** What was read from it, and from which of its row's cells, counting from 0. */
  value?: string;
  cell?: number | null;
  /** The rows that a figure was worked out from. Outside a sheet, each is a line of `text`. */
  counted?: Pick<Schemas["Cells"], "sheet" | "columns" | "rows">;
  pin?: Schemas["Pin"] | null;
  /** It was read from a scan. */
  ocr?: boolean;
};

export type Previewed = {
  name: string;
  source: Source;
  passage?: Passage;
  /** Opening a file again reads it afresh, and goes back to its passage. */
  openedAt?: number;
};

/** The file in the panel beside the chat. There is one at a time. */
export const usePreviewed = create<Previewed | null>(() => null);

export const openPreview = (file: Previewed) =>
  usePreviewed.setState({ ...file, openedAt: performance.now() }, true);
export const closePreview = () => usePreviewed.setState(null, true);

addEventListener("hashchange", closePreview);
