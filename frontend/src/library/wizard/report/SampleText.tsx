import { Fragment, useState } from "react";
import { TextInput } from "../../../controls/TextInput";
import { between, blocksOf, SPOT } from "../../../review/spots";
import { counted } from "../../../wording";
import type { Sample } from "./queries";
import type { Offer } from "./recipe";

type Line = Sample["lines"][number] & { number: number };

export type Offering = {
  sample: Sample;
  isTaken: (offer: Offer) => boolean;
  /** With all that the place could mean, the likeliest first. */
  onPoint: (offers: Offer[]) => void;
};

const LINES_AT_A_GLANCE = 40;
const OWN = `${SPOT} aria-pressed:bg-accent aria-pressed:text-on-accent`;
const IN_A_COLUMN = "mx-px rounded-md px-1 text-left leading-6 aria-pressed:bg-accent/10";

/** A sample's words, in which each thing that can be read is a button. */
export function SampleText(offering: Offering) {
  const { sample } = offering;
  const [sought, setSought] = useState("");
  const blocks = blocksOf(holding(sought, sample));
  return (
    <>
      {sample.lines.length > LINES_AT_A_GLANCE && (
        <div className="border-b p-2.5">
          <TextInput
            type="search"
            aria-label="Find in this sample"
            placeholder="Find in this sample"
            value={sought}
            onText={setSought}
          />
        </div>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold no button. */}
      <div tabIndex={0} className="max-h-[55vh] space-y-2 overflow-auto p-4 text-sm/7">
        {!sample.offers.length && (
          <p className="text-caution">
            Nothing here can be pointed at. A value needs a label beside it, as in “Hours: 7.5”, or
            a heading above it.
          </p>
        )}
        {sought && !blocks.length && <p className="text-soft">No line has “{sought}”.</p>}
        {blocks.map(([first, ...rest]) =>
          first.table === null ? (
            <p key={first.number} className={first.heading ? "font-semibold" : undefined}>
              <Cell line={first} at={0} {...offering} />
            </p>
          ) : (
            <Table key={first.number} lines={[first, ...rest]} {...offering} />
          ),
        )}
        {sample.is_cut && <p className="text-soft">It goes on. Only its beginning is shown.</p>}
      </div>
    </>
  );
}

function holding(sought: string, sample: Sample): Line[] {
  const words = sought.trim().toLowerCase();
  const lines = sample.lines.map((line, number) => ({ ...line, number }));
  return lines.filter(({ cells }) => !words || cells.some(({ text }) => has(text, words)));
}

const has = (text: string, words: string) => text.toLowerCase().includes(words);

function Table({ lines, ...offering }: Offering & { lines: Line[] }) {
  const isWide = lines.some(({ cells }) => cells.length > 3);
  return (
    <table className={`wrap-normal ${isWide ? "w-max" : ""}`}>
      <tbody>
        {lines.map((line) => (
          <Fragment key={line.number}>
            <tr>
              {[...line.cells.keys()].map((at) => (
                <td key={at} className="max-w-lg border px-2 py-0.5">
                  <Cell line={line} at={at} {...offering} />
                </td>
              ))}
            </tr>
            {line.skipped > 0 && (
              <tr>
                <td colSpan={line.cells.length} className="border px-3 text-soft">
                  <span className="sticky left-0">and {counted(line.skipped, "more row")}</span>
                </td>
              </tr>
            )}
          </Fragment>
        ))}
      </tbody>
    </table>
  );
}

function Cell({ line, at, sample, isTaken, onPoint }: Offering & { line: Line; at: number }) {
  const { text = "", spots = [] } = line.cells[at] ?? {};
  return (
    <>
      {spots.map(({ start, end, offers: numbers }, nth) => {
        const offers = numbers.flatMap((number) => sample.offers[number] ?? []);
        const [shown, value] = [between(text, start, end), offers[0]?.value];
        const isHeading = value?.is_column && (line.heading || value.labels[0] === shown);
        const isInAColumn = value?.is_column && !isHeading;
        return (
          <Fragment key={start}>
            {between(text, spots[nth - 1]?.end, start)}
            <button
              type="button"
              aria-label={isHeading ? `Column ${shown}` : `${value?.name}: ${shown}`}
              aria-pressed={offers.some(isTaken)}
              // A column is reached by its heading, and not by each of its cells.
              tabIndex={isInAColumn && offers.length === 1 ? -1 : 0}
              className={isInAColumn ? IN_A_COLUMN : OWN}
              onClick={() => onPoint(offers)}
            >
              {shown}
            </button>
          </Fragment>
        );
      })}
      {between(text, spots.at(-1)?.end)}
    </>
  );
}
