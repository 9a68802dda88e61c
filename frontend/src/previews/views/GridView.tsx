import { ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect, useLayoutEffect, useRef } from "react";
import type { Schemas } from "../../api/client";
import { IconButton } from "../../controls/Button";
import type { Part } from "../queries";
import { GridTable } from "./GridTable";
import { Scroller } from "./Scroller";
import type { Viewing } from "./viewing";
import "./grid.css";

type Grid = Schemas["GridPreview"];
type Props = { grid: Grid; onPart: (part: Part) => void };

/** A workbook or a CSV file. */
export default function GridView({ grid, onPart, passage, zoom, onMissed }: Props & Viewing) {
  const root = useRef<HTMLElement>(null);
  const opened = useRef(grid);
  useEffect(() => {
    if (passage && grid === opened.current) onMissed(grid.marked.length === 0);
    root.current?.querySelector("mark")?.scrollIntoView({ block: "center" });
  }, [grid, passage, onMissed]);
  return (
    <>
      <Scroller ref={root} key={`${grid.sheet},${grid.first_row}`} className="isolate bg-white">
        <div style={{ zoom }} className="relative w-max">
          <GridTable grid={grid} />
          {grid.drawings?.map((drawing, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: they never change places.
            <Drawing key={index} drawing={drawing} theme={grid.theme ?? ""} />
          ))}
        </div>
      </Scroller>
      <div className="flex min-h-11 shrink-0 flex-wrap items-center gap-x-2 border-t bg-page px-2">
        <Tabs grid={grid} onPart={onPart} />
        <Rows grid={grid} onPart={onPart} />
      </div>
    </>
  );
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

function Drawing({ drawing, theme }: { drawing: Schemas["SheetDrawing"]; theme: string }) {
  const { row, column, x, y, width, height, chart, picture } = drawing;
  const box = useRef<HTMLDivElement>(null);
  // Columns widen for their numbers and rows for their text, so only the table knows the place.
  useLayoutEffect(() => {
    const from = (name: string, least: number) =>
      [...(box.current?.parentElement?.querySelectorAll<HTMLElement>(`[data-${name}]`) ?? [])].find(
        (line) => Number(line.dataset[name]) >= least,
      );
    const table = box.current?.parentElement;
    const left = from("column", column)?.offsetLeft ?? table?.offsetWidth ?? 0;
    const top = from("row", row)?.offsetTop ?? 0;
    Object.assign(box.current?.style ?? {}, { left: `${left + x}px`, top: `${top + y}px` });
  }, [row, column, x, y]);
  useEffect(() => {
    if (!chart) return;
    import("./chart")
      .then(({ drawChart }) => drawChart({ xml: chart, theme, width, height }))
      .catch(() => "This chart cannot be shown here.")
      .then((drawn) => box.current?.replaceChildren(drawn));
  }, [chart, theme, width, height]);
  return (
    <div
      ref={box}
      style={{ width, height }}
      className={`absolute z-1 text-black ${chart ? "bg-white ring ring-black/15" : ""}`}
    >
      {picture && <img src={picture} alt="" className="size-full" />}
    </div>
  );
}
