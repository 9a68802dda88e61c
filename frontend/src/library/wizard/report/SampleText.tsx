import { Fragment } from "react";
import { blocksOf, SPOT } from "../../../review/spots";
import { counted } from "../../../wording";
import type { Sample } from "./queries";
import type { Offer } from "./recipe";

type Line = Sample["lines"][number];
type Props = {
  sample: Sample;
  isTaken: (offer: Offer) => boolean;
  /** With all that the place could mean, the likeliest first. */
  onPoint: (offers: Offer[]) => void;
};

/** A sample's words, in which each thing that can be read is a button. */
export function SampleText({ sample, isTaken, onPoint }: Props) {
  function cell({ cells, heading }: Line, index: number) {
    const { text = "", spots = [] } = cells[index] ?? {};
    return (
      <>
        {spots.map(({ start, end, offers: numbers }, nth) => {
          const offers = numbers.flatMap((at) => sample.offers[at] ?? []);
          const [shown, value] = [text.slice(start, end), offers[0]?.value];
          const isHeading = value?.is_column && (heading || value.labels[0] === shown);
          return (
            <Fragment key={start}>
              {text.slice(spots[nth - 1]?.end ?? 0, start)}
              <button
                type="button"
                aria-label={isHeading ? `Column ${shown}` : `${value?.name}: ${shown}`}
                aria-pressed={offers.some(isTaken)}
                // A column is reached by its heading, and not by each of its cells.
                tabIndex={value?.is_column && !isHeading && offers.length === 1 ? -1 : 0}
                className={`${SPOT} aria-pressed:bg-accent aria-pressed:text-on-accent ${value?.is_column && !isHeading ? PLAIN : ""}`}
                onClick={() => onPoint(offers)}
              >
                {shown}
              </button>
            </Fragment>
          );
        })}
        {text.slice(spots.at(-1)?.end ?? 0)}
      </>
    );
  }

  const lines = sample.lines.map((line, number) => ({ ...line, number }));
  return (
    <>
      {!sample.offers.length && (
        <p className="text-soft">
          Nothing here can be pointed at. A value needs a label beside it, as in “Hours: 7.5”, or a
          heading above it.
        </p>
      )}
      {blocksOf(lines).map(([first, ...rest]) =>
        first.table === null ? (
          <p key={first.number} className={first.heading ? "font-semibold" : undefined}>
            {cell(first, 0)}
          </p>
        ) : (
          <table key={first.number} className="wrap-normal">
            <tbody>
              {[first, ...rest].map((line) => (
                <Fragment key={line.number}>
                  <tr>
                    {[...line.cells.keys()].map((index) => (
                      <td key={index} className="border px-2 py-0.5">
                        {cell(line, index)}
                      </td>
                    ))}
                  </tr>
                  {line.skipped > 0 && (
                    <tr>
                      <td colSpan={line.cells.length} className="border px-3 text-soft">
                        and {counted(line.skipped, "more row")}
                      </td>
                    </tr>
                  )}
                </Fragment>
              ))}
            </tbody>
          </table>
        ),
      )}
      {sample.is_cut && <p className="text-soft">It goes on. Only its beginning is shown.</p>}
    </>
  );
}

const PLAIN = "bg-transparent! font-normal! text-ink! aria-pressed:bg-accent/10!";
