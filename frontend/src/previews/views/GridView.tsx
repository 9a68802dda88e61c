import { ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect, useRef } from "react";
import type { Schemas } from "../../api/client";
import { IconButton } from "../../controls/Button";
import type { Part } from "../queries";
import { Drawing } from "./Drawing";
import { GridTable } from "./GridTable";
import { Scroller } from "./Scroller";
import { useRoom, type Viewing } from "./viewing";
import "./grid.css";

type Grid = Schemas["GridPreview"];
type Props = { grid: Grid; onPart: (part: Part) => void };

/** A workbook or a CSV file. */
export default function GridView({ grid, onPart, ...viewing }: Props & Viewing) {
  const { passage, figures, zoom, onMissed } = viewing;
  const [scroller, room] = useRoom();
  const root = useRef<HTMLDivElement>(null);
  const opened = useRef(grid);
  useEffect(() => {
    const first = (selector: string) => root.current?.querySelector<HTMLElement>(selector);
    const cited = first("[data-cited=value]") ?? first("mark");
    if (passage && grid === opened.current) onMissed(!cited);
    cited?.scrollIntoView({ block: "center" });
    first("td [data-figure]")?.setAttribute("tabindex", "0");
  }, [grid, passage, onMissed]);
  return (
    <>
      <Scroller ref={scroller} key={`${grid.sheet},${grid.first_row}`} className="isolate bg-white">
        <div
          ref={root}
          style={{ zoom: zoom * shrinkage(grid, room.width) }}
          className="relative w-max"
        >
          <GridTable grid={grid} passage={passage} figures={figures} />
          {grid.drawings?.map((drawing, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: they never change places.
            <Drawing key={index} drawing={drawing} theme={grid.theme ?? ""} figures={figures} />
          ))}
        </div>
      </Scroller>
      <div className="flex min-h-12 shrink-0 flex-wrap items-center gap-x-2 border-t bg-page pr-24 pl-2">
        <Tabs grid={grid} onPart={onPart} />
        <Rows grid={grid} onPart={onPart} />
      </div>
    </>
  );
}

/** A chart beside a table is brought into view, if the text stays large enough to read. */
function shrinkage({ drawings = [], columns }: Grid, room: number): number {
  const edges = drawings.map(({ column, x, width }) =>
    columns.reduce((sum, one) => sum + (one.number < column ? one.width : 0), x + width + 80),
  );
  const needed = room / Math.max(1, ...edges);
  return needed >= 0.6 ? Math.min(needed, 1) : 1;
}

function Tabs({ grid, onPart }: Props) {
  return (
    <div className="flex min-w-0 flex-1 basis-40 gap-1 overflow-x-auto p-1">
      {grid.sheets.map((name, sheet) => (
        <button
          key={name}
          type="button"
          aria-current={sheet === grid.sheet && "page"}
          onClick={() => onPart({ sheet })}
          className="row w-auto shrink-0 py-1.5 aria-[current=page]:font-medium"
        >
          {name}
        </button>
      ))}
    </div>
  );
}

function Rows({ grid: { sheet, first_row: first, row_step: step, last_row: all }, onPart }: Props) {
  const [from, to, total] = [first, Math.min(first + step - 1, all), all].map((row) =>
    row.toLocaleString("en"),
  );
  if (first === 1 && all <= step) return null;
  const turn = (by: number) => () => onPart({ sheet, first_row: Math.max(first + by, 1) });
  return (
    <div className="flex items-center text-sm text-soft">
      <p role="status" className="px-2">
        Rows {from} to {to} of {total}
      </p>
      <IconButton
        icon={ChevronLeft}
        label="Earlier rows"
        disabled={first === 1}
        onClick={turn(-step)}
      />
      <IconButton
        icon={ChevronRight}
        label="Later rows"
        disabled={first + step > all}
        onClick={turn(step)}
      />
    </div>
  );
}
