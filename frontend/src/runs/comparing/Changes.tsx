import type { ReactNode } from "react";
import { useFirstFew } from "../../controls/useFirstFew";
import { inWords } from "../../wording";
import { outline } from "../outline";
import type { ValueChange } from "./queries";

export type Row = { name: string; note?: string; before: ReactNode; after: ReactNode };

type Props = { label: string; heading: string; rows: Row[] };

const ABSENT = <span className="text-soft">Not there</span>;

/** What each thing was in the first run, and in the second. */
export function Changes({ label, heading, rows }: Props) {
  const { shown, more } = useFirstFew(rows, 30);
  return (
    <div className="rounded-xl border">
      <table aria-label={label} className="w-full table-fixed text-left text-sm tabular-nums">
        <thead>
          <tr className="text-xs text-soft *:px-3 *:py-2 *:font-medium sm:*:px-4">
            <th className="w-2/5 sm:w-1/2">{heading}</th>
            <th>First run</th>
            <th>Second run</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((row, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: names repeat, and the rows never move.
            <tr key={index} className="border-t align-top *:px-3 *:py-2 *:wrap-anywhere sm:*:px-4">
              {[row.before, row.after].some(isLong) ? <Stacked {...row} /> : <Beside {...row} />}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </div>
  );
}

const isLong = (value: ReactNode) => typeof value === "string" && value.length > 30;

function Beside({ name, note, before, after }: Row) {
  return (
    <>
      <th scope="row" dir="auto" className="font-normal">
        {name} {note && <span className="block text-xs text-soft">{note}</span>}
      </th>
      <td dir="auto">{before ?? ABSENT}</td>
      <td dir="auto">{after ?? ABSENT}</td>
    </>
  );
}

function Stacked({ name, before, after }: Row) {
  return (
    <td colSpan={3} className="space-y-1.5">
      <p>{name}</p>
      {Object.entries({ "First run": before, "Second run": after }).map(([run, value]) => (
        <p key={run} dir="auto" className="border-l-2 pl-3 whitespace-pre-line">
          <span className="block text-xs text-soft">{run}</span> {value ?? ABSENT}
        </p>
      ))}
    </td>
  );
}

export function valueRow({ name, before, after }: ValueChange): Row {
  return { name: pathInWords(name), before: written(before), after: written(after) };
}

/** `weeks[1].week_ending` reads "Weeks 2 › Week ending". */
function pathInWords(path: string): string {
  const counted = path.replace(/\[(\d+)\]/g, (_, index) => ` ${Number(index) + 1}`);
  return counted.split(".").map(inWords).join(" › ").trim() || "Value";
}

function written(value: unknown) {
  return value === null || value === undefined ? null : outline(value).trim();
}
