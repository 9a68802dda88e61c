import type { Schemas } from "../../../api/client";
import { Pick } from "./parts";
import { isNumber, type PartProps, type Recipe } from "./recipe";

type Blank = Schemas["ReportBlank-Output"];
type Props = PartProps & { template: Schemas["ReportTemplate-Output"] };
type Filling = [fill: Blank["fill"], of: string, name: string];

/** Those that Dabhand puts in an ordinary file need no explaining. */
const USUAL = ["title", "period", "today", "report"];

/** What goes in each of a template's placeholders. */
export function Blanks({ recipe, template, onChange }: Props) {
  const { blanks, keeps_text } = template;
  function choose(blank: Blank, [fill, of]: Filling) {
    const next = blanks.map((one) => (one === blank ? { ...one, fill, of } : one));
    onChange({ ...recipe, template: { ...template, blanks: next } });
  }
  return (
    <ul aria-label="Placeholders" className="card divide-y empty:hidden">
      {blanks
        .filter(({ fill }) => keeps_text || !USUAL.includes(fill))
        .map((blank) => {
          const fillings = fillingsFor(blank, recipe);
          const name = blank.is_added ? "At the end" : blank.name;
          const at = fillings.findIndex(([fill, of]) => fill === blank.fill && of === blank.of);
          return (
            <li
              key={`${blank.name} ${blank.row}`}
              className="flex flex-wrap items-center justify-between gap-2 px-3.5 py-2.5 text-sm"
            >
              <span className="font-medium">{name}</span>
              <Pick
                label={name}
                options={fillings.map(([, , said], number) => [String(number), said])}
                chosen={String(at)}
                onPick={(number) => choose(blank, fillings[Number(number)] ?? ["nothing", "", ""])}
              />
            </li>
          );
        })}
    </ul>
  );
}

function fillingsFor({ row, is_added }: Blank, { totals, values, groups }: Recipe): Filling[] {
  const grouped = values.filter(({ id }) => groups.some(({ by }) => by === id));
  const each = (fill: Blank["fill"], parts: { id: string; name: string }[], lead = "") =>
    parts.map(({ id, name }): Filling => [fill, id, lead + name]);
  const blocks: Filling[] = [
    ["report", "", "The whole report"],
    ...each("table", grouped, "The table by "),
    ...each("chart", grouped, "The chart by "),
    ["nothing", "", "Nothing"],
  ];
  if (is_added) return blocks;
  return [
    ...each("total", totals),
    ...each("group", row === null ? [] : grouped, "A row for each "),
    ...each(
      "value",
      values.filter((one) => !isNumber(one)),
      "What the files give for ",
    ),
    ["title", "", "The report’s title"],
    ["period", "", "The months that it covers"],
    ["today", "", "The day that it is made"],
    ["answer", "", "Ask each time"],
    ...blocks,
    ["itself", "", "Leave it as it is"],
  ];
}
