/** What is marked in a sheet: a delivered file's figures, or the cells that a trail ends at. */

import type { KeyboardEvent, ReactNode } from "react";
import type { Schemas } from "../../api/client";
import { Mark } from "../../figures/Mark";
import type { Figures, Placed } from "../../figures/numbers";
import { groupedBy } from "../../grouping";
import type { Passage } from "../open";
import { numberIn } from "../passage";

type Grid = Schemas["GridPreview"];

/** A cell holds the value that was read, or only more of its passage. */
export type Citing = (row: number, column: number) => "value" | "passage" | undefined;

export function citing(grid: Grid, passage?: Passage): Citing {
  if (passage?.counted) {
    const { sheet, columns, rows } = passage.counted;
    if (sheet !== null && sheet !== grid.sheets[grid.sheet]) return () => undefined;
    const isCounted = (row: number) => rows.some(([first, last]) => row >= first && row <= last);
    const counted = new Set(grid.rows.map(({ number }) => number).filter(isCounted));
    return (row, column) => {
      if (counted.has(row)) return columns.includes(column) ? "value" : "passage";
    };
  }
  // The passage's own row may be hidden, or among rows that are not on show.
  const first = numberIn(passage?.place, "row");
  if (first && first !== grid.marked[0]) return () => undefined;
  const [valueRow, valueColumn] = (passage && cellOf(passage, grid)) ?? [];
  return (row, column) => {
    if (row === valueRow && column === valueColumn) return "value";
    if (grid.marked.includes(row)) return "passage";
  };
}

/** If its column was not recorded: the only cell of the passage that holds the value. */
function cellOf({ cell, value }: Passage, { marked, rows }: Grid): number[] | undefined {
  if (typeof cell === "number") return marked.slice(0, 1).concat(cell + 1);
  if (!value) return undefined;
  const bare = (text: unknown) => String(text).replace(/[^\p{L}\d]/gu, "");
  const holders = rows
    .filter(({ number }) => marked.includes(number))
    .flatMap(({ number, cells }) =>
      cells.filter((one) => bare(one.value) === bare(value)).map((one) => [number, one.column]),
    );
  return holders.length === 1 ? holders[0] : undefined;
}

/** By "row,column", for the rows on show. A CSV file's have no sheet. */
export function numbersByCell(grid: Grid, figures?: Figures): Map<string, Placed[]> {
  const { first_row: first, row_step: step } = grid;
  const shown = figures?.numbers.filter(
    ({ at: { sheet, row } = {} }) =>
      (sheet === undefined || sheet === grid.sheets[grid.sheet]) &&
      Number(row) >= first &&
      Number(row) < first + step,
  );
  return groupedBy(shown ?? [], ({ at }) => `${at?.row},${at?.column}`);
}

type Props = { text: string; isWords: boolean; numbers: Placed[]; figures: Figures };

/** A cell's text. A number is marked whole, however its format writes it. */
export function MarkedCell({ text, isWords, numbers, figures }: Props) {
  const parts: ReactNode[] = [];
  let done = 0;
  for (const number of numbers) {
    const written = isWords ? number.text : text;
    const start = text.split(written, (isWords ? (number.nth ?? 0) : 0) + 1).join(written).length;
    if (start < done || !text.startsWith(written, start)) continue;
    parts.push(
      text.slice(done, start),
      <Mark key={start} figures={figures} number={number} tabIndex={-1}>
        {written}
      </Mark>,
    );
    done = start + written.length;
  }
  return [...parts, text.slice(done)];
}

/** Thousands of figures are one stop for Tab, and the arrow keys move among them. */
export function moveAmongFigures(event: KeyboardEvent<HTMLElement>) {
  const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  const column = (event.target as Element).closest("td")?.dataset.figures;
  if (!by || !column) return;
  const cells = /Up|Down/.test(event.key) ? `td[data-figures="${column}"]` : "td";
  const marks = [...event.currentTarget.querySelectorAll<HTMLElement>(`${cells} [data-figure]`)];
  marks[marks.indexOf(event.target as HTMLElement) + by]?.focus();
  event.preventDefault();
}
