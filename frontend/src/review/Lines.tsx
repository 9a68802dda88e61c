import { MousePointerClick } from "lucide-react";
import { Fragment, useState } from "react";
import type { Schemas } from "../api/client";
import { Button } from "../controls/Button";
import { Loaded } from "../controls/Loaded";
import { inWords } from "../wording";
import { type CaseField, type CaseFile, useLines } from "./queries";
import { between, blocksOf, SPOT } from "./spots";
import type { Sitting } from "./useSitting";

type Line = Schemas["SourceLine"];
type Props = { file: CaseFile; field: CaseField; sitting: Sitting };

/** A document's text, in which each thing that could be the field's value is a button. */
export function Lines({ file, field, sitting }: Props) {
  const [from, setFrom] = useState<number>();
  const query = useLines(sitting.run, file.name, field.name, from);

  function cell(line: Line, index: number) {
    const { text = "", spots = [] } = line.cells[index] ?? {};
    const point = (value: string) =>
      query.isPlaceholderData ||
      sitting.decide({
        action: "point",
        file: file.name,
        field: field.name,
        at: [line.number, index],
        value,
      });
    return (
      <>
        {spots.map(({ start, end, values }, nth) => (
          <Fragment key={start}>
            {between(text, spots[nth - 1]?.end, start)}
            {values.length > 1 && `${between(text, start, end)} `}
            {values.map((value) => (
              <button key={value} type="button" className={SPOT} onClick={() => point(value)}>
                {values.length > 1 ? `as ${readAs(value, field)}` : between(text, start, end)}
              </button>
            ))}
          </Fragment>
        ))}
        {between(text, spots.at(-1)?.end)}
      </>
    );
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold no button.
    <div tabIndex={0} className="h-full overflow-y-auto" aria-busy={query.isFetching}>
      <p className="sticky top-0 flex items-center gap-2 bg-panel px-5 py-3 text-sm">
        <MousePointerClick className="text-accent" />
        <span>
          Choose the value for <b className="font-semibold">{inWords(field.name)}</b>
        </span>
      </p>
      <div className="card mx-3 mb-5 max-w-3xl space-y-3 p-4 text-sm/7 sm:mx-5 sm:p-7">
        <Loaded query={query}>
          {({ lines, start, step, total }) => (
            <>
              {start > 0 && <Button onClick={() => setFrom(start - step)}>Earlier lines</Button>}
              {blocksOf(lines).map(([first, ...rest]) =>
                first.table === null ? (
                  <p key={first.number} className={first.heading ? "font-semibold" : undefined}>
                    {cell(first, 0)}
                  </p>
                ) : (
                  <div key={first.number} className="overflow-x-auto">
                    <table className="wrap-normal">
                      <tbody>
                        {[first, ...rest].map((line) => (
                          <tr key={line.number}>
                            {[...line.cells.keys()].map((index) => (
                              <td key={index} className="border px-3 py-1">
                                {cell(line, index)}
                              </td>
                            ))}
                          </tr>
                        ))}
                      </tbody>
                    </table>
                  </div>
                ),
              )}
              {start + step < total && (
                <Button onClick={() => setFrom(start + step)}>Later lines</Button>
              )}
            </>
          )}
        </Loaded>
      </div>
    </div>
  );
}

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

function readAs(value: string, { type }: CaseField): string {
  return type === "date" ? DAY.format(new Date(value)) : value;
}
