import { memo } from "react";
import type { Schemas } from "../../api/client";
import { cellLook, cellText, columnName } from "./cells";

type Grid = Schemas["GridPreview"];
type Span = { rowSpan: number; colSpan: number };

export const GridTable = memo(function GridTable({ grid }: { grid: Grid }) {
  const spans = spansOf(grid);
  return (
    <table className={grid.has_lines === false ? "sheet" : "sheet lined"}>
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
          <Row key={row.number} grid={grid} row={row} spans={spans} />
        ))}
      </tbody>
    </table>
  );
});

type RowProps = { grid: Grid; row: Schemas["GridRow"]; spans: Map<string, Span | null> };

function Row({ grid, row, spans }: RowProps) {
  const cells = new Map(row.cells.map((cell) => [cell.column, cell]));
  const isMarked = grid.marked.includes(row.number);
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
        return (
          <td key={number} {...span} style={cellLook(cell, style)}>
            {text && (
              <div
                title={runsOn && text.length > 12 ? text : undefined}
                className={runsOn && (style.horizontal ?? "left") === "left" ? "runs-on" : ""}
                style={runsOn ? { maxWidth: room } : undefined}
              >
                {isMarked ? <mark>{text}</mark> : text}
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
