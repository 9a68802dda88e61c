import { useEffect, useLayoutEffect, useRef } from "react";
import type { Schemas } from "../../api/client";
import { numbersIn } from "../../figures/areas";
import type { Figures } from "../../figures/numbers";
import { chartMark } from "../marks/marking";

type Props = { drawing: Schemas["SheetDrawing"]; theme: string; figures?: Figures };

/** A chart or a picture that lies over a sheet. */
export function Drawing({ drawing, theme, figures }: Props) {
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
      .then((drawn) => box.current?.replaceChildren(drawn, ...marksOf(chart, figures)));
  }, [chart, theme, width, height, figures]);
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

/** A sheet's chart is drawn from the cells that it names. */
function marksOf(chart: string, figures?: Figures): HTMLElement[] {
  if (!figures) return [];
  const named = new DOMParser().parseFromString(chart, "text/xml").querySelectorAll("numRef > f");
  const numbers = numbersIn(
    [...named].map((area) => area.textContent),
    figures.numbers,
  );
  return numbers.length > 0 ? [chartMark(numbers, figures)] : [];
}
