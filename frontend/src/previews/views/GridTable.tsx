import { memo } from "react";
import type { Schemas } from "../../api/client";
import type { Placed } from "../../figures/numbers";
import { type Citing, citing, MarkedCell, moveAmongFigures, numbersByCell } from "../marks/grid";
import { cellLook, cellText, columnName } from "./cells";
import type { Viewing } from "./viewing";

type Grid = Schemas["GridPreview"];
type Span = { rowSpan: number; colSpan: number };

type Props = Pick<Viewing, "passage" | "figures"> & { grid: Grid };

export const GridTable = memo(function GridTable({ grid, passage, figures }: Props) {
  const marks = { figures, numbers: numbersByCell(grid, figures), cited: citing(grid, passage) };
  const spans = spansOf(grid);
  return (
    <table
      onKeyDown={moveAmongFigures}
      className={grid.has_lines === false ? "sheet" : "sheet lined"}
    >
      <thead>
        <tr>
          <td />
          {grid.columns.map(({ number, width }) => (
            <th key={number} scope="col" data-column={number} style={{ width }}>
              {columnName(number)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {grid.rows.map((row) => (
          <Row key={row.number} grid={grid} row={row} spans={spans} {...marks} />
        ))}
      </tbody>
    </table>
  );
});

type RowProps = Omit<Props, "passage"> & {
  row: Schemas["GridRow"];
  spans: Map<string, Span | null>;
  numbers: Map<string, Placed[]>;
  cited: Citing;
};

function Row({ grid, row, spans, figures, numbers, cited }: RowProps) {
  const cells = new Map(row.cells.map((cell) => [cell.column, cell]));
  return (
    <tr data-row={row.number} style={{ height: row.height ?? 20 }}>
      <th scope="row">{row.number}</th>
      {grid.columns.map(({ number }) => {
        const span = spans.get(`${row.number},${number}`);
        if (span === null) return null;
        const cell = cells.get(number);
        const style = grid.styles[cell?.style ?? 0] ?? {};
        const text = cell ? cellText(cell, style, grid.is_1904) : "";
        // Long text runs on over empty cells, as far as the next that holds something.
        const next = row.cells.find(({ column, value }) => column > number && value !== null);
        const room = next ? widthOf(grid, number, next.column) : undefined;
        const runsOn = typeof cell?.value === "string" && !span && !style.wraps;
        const part = cited(row.number, number);
        const held = numbers.get(`${row.number},${number}`);
        const isWords = typeof cell?.value === "string" && !cell.unworked;
        const content =
          held && figures ? (
            <MarkedCell text={text} isWords={isWords} numbers={held} figures={figures} />
          ) : (
            text
          );
        return (
          <td
            key={number}
            {...span}
            data-cited={part}
            data-figures={held && number}
            style={cellLook(cell, style)}
          >
            {text && (
              <div
                title={runsOn && text.length > 12 ? text : undefined}
                className={runsOn && (style.horizontal ?? "left") === "left" ? "runs-on" : ""}
                style={runsOn ? { maxWidth: room } : undefined}
              >
                {part ? <mark>{text}</mark> : content}
              </div>
            )}
          </td>
        );
      })}
    </tr>
  );
}

function widthOf({ columns }: Grid, from: number, to: number): number {
  const between = columns.filter(({ number }) => number >= from && number < to);
  return between.reduce((sum, { width }) => sum + width, -4);
}

/** By "row,column": how far a merged cell reaches, or null for a cell that it covers. */
function spansOf({ merged = [], rows, columns }: Grid): Map<string, Span | null> {
  const spans = new Map<string, Span | null>();
  for (const area of merged) {
    const down = rows.filter(({ number }) => number >= area.row && number <= area.last_row);
    const across = columns.filter(
      ({ number }) => number >= area.column && number <= area.last_column,
    );
    const names = down.flatMap((row) => across.map(({ number }) => `${row.number},${number}`));
    for (const [index, name] of names.entries()) {
      spans.set(name, index ? null : { rowSpan: down.length, colSpan: across.length });
    }
  }
  return spans;
}
