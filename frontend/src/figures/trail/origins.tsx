/** Where a trail ends: a quote in a file, the cells of a table, or a person's words. */

import type { Schemas } from "../../api/client";
import { Badge } from "../../controls/Badge";
import { Caution } from "../../controls/Caution";
import { FileIcon } from "../../previews/FileIcon";
import type { Cited } from "../../previews/SourceView";
import { counted } from "../../wording";
import { Worked } from "./layout";

type Source = Schemas["Source"];

const METHODS: Record<Source["method"], string> = {
  rule: "Read by rule",
  model: "Read by the model, quote checked",
  person: "Chosen by a person",
};

const GIVERS: Record<Schemas["Given"]["by"], string> = {
  message: "You gave it in a message:",
  template: "It stood in your own file:",
  review: "A person decided it in review:",
};

/** The file to show under a step. `table` is which of its tables, if it has any. */
export function citedBy(trail: Schemas["Trail"], table: number): Cited | undefined {
  const { source, given, plain } = trail;
  const cells = trail.cells[table];
  if (cells && (cells.rows[0] || !source)) {
    const { file, sha256, sheet, columns, rows, quotes } = cells;
    const rowsCounted = { sheet, columns, rows };
    if (!rows[0]) return { file, sha256, quote: quotes.join("\n"), counted: rowsCounted };
    const locator = `${sheet === null ? "" : `sheet ${sheet}, `}row ${rows[0][0]}`;
    return { file, sha256, locator, quote: cells.locator, counted: rowsCounted };
  }
  if (source) return { ...source, value: plain };
  if (!given?.file || !given.sha256) return undefined;
  const quote = given.by === "template" ? given.words : undefined;
  return { file: given.file, sha256: given.sha256, quote };
}

export function ReadFrom({ source }: { source: Source }) {
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
        <Place file={source.file} place={source.locator} />
        <Badge tone="quiet">{METHODS[source.method]}</Badge>
        {source.ocr && <Badge tone="caution">From a scan, by OCR</Badge>}
      </div>
      <p className="line-clamp-3 whitespace-pre-line text-soft">
        “{source.quote.replace(/^[\s|]+/, "")}”
      </p>
      {source.made_by_code && <Caution>This file was made by code, not given by a person.</Caution>}
    </>
  );
}

export function GivenBy({ given: { by, words, file } }: { given: Schemas["Given"] }) {
  return (
    <>
      <p className="text-soft">{GIVERS[by]}</p>
      <Worked>{by === "review" ? words : `“${words}”`}</Worked>
      {file && <Place file={file} />}
    </>
  );
}

type TablesProps = { tables: Schemas["Cells"][]; shown: number; onShow: (table: number) => void };

export function Tables({ tables, shown, onShow }: TablesProps) {
  return tables.map(({ file, locator, counted: rows, of }, index) => (
    <button
      // biome-ignore lint/suspicious/noArrayIndexKey: one table may be counted in two ways.
      key={index}
      type="button"
      aria-current={index === shown && "page"}
      onClick={() => onShow(index)}
      className="row flex-wrap justify-between gap-y-1"
    >
      <Place file={file} place={locator} />{" "}
      <span className="text-soft">
        {rows.toLocaleString("en")} of {counted(of, "row")} counted
      </span>
    </button>
  ));
}

function Place({ file, place }: { file: string; place?: string }) {
  return (
    <span className="flex gap-2">
      <FileIcon name={file} className="mt-0.5 text-accent" />
      <span>
        <span className="font-medium">{file}</span>
        {place && `, ${place}`}
      </span>
    </span>
  );
}
