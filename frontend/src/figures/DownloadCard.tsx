import { Download, Eye } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "../controls/Badge";
import { Button, buttonClass } from "../controls/Button";
import { SaveButton } from "../drive/SaveDialog";
import { FileIcon, isPicture } from "../previews/FileIcon";
import { InlinePicture } from "../previews/Linked";
import { openPreview } from "../previews/open";
import { addressOf } from "../previews/queries";
import type { HandedOver } from "../runs/events";
import { fileSize } from "../wording";
import { CheckCopy } from "./checking/CheckCopy";
import { type Untraced, whyUntraced } from "./numbers";
import { Remark, Remarks } from "./Remarks";
import { TracedCount } from "./TracedCount";
import { VersionList } from "./Versions";

const MOST_LISTED = 50;

export function DownloadCard({ file }: { file: HandedOver }) {
  const { id, name, size, traced, checked, caveats } = file;
  // Cards that were stored before the list was cut short have no count.
  const untraced = file.untraced_count || file.untraced.length;
  const figures = checked ? traced + untraced : 0;
  const previewed = { name, source: { delivery: id } };
  return (
    <section aria-label={name} className="card @container shadow-xs">
      {isPicture(name) && (
        <div className="px-4 pt-4">
          <InlinePicture file={previewed} alt={name} />
        </div>
      )}
      <div className="flex flex-wrap items-center gap-3.5 p-4">
        <FileIcon
          name={name}
          className="box-content size-5 rounded-xl bg-accent/10 p-3 text-accent"
        />
        <div className="flex-1 basis-48">
          <p className="font-medium">{name}</p>
          <p className="mt-0.5 flex flex-wrap gap-x-3 text-sm text-soft">
            {fileSize(size)}
            {figures > 0 && (
              <button
                type="button"
                title="See where they came from"
                onClick={() => openPreview(previewed)}
                className="rounded-sm hover:underline"
              >
                <TracedCount traced={traced} of={figures} hasCaveats={caveats.length > 0} />
              </button>
            )}
          </p>
        </div>
        <div className="flex flex-wrap gap-2 @max-2xl:w-full @max-md:*:not-last:grow">
          <Button onClick={() => openPreview(previewed)}>
            <Eye /> Preview
          </Button>
          <a href={addressOf(previewed.source)} download={name} className={buttonClass("primary")}>
            <Download /> Download
          </a>
          <SaveButton delivery={id} name={name} />
        </div>
      </div>
      <VersionList name={name} delivery={id} />
      {checked && (
        <>
          <Remark
            label="Not traced to a source. Check before you send the file:"
            lines={linesFor(file.untraced, untraced)}
          />
          <Remarks {...file} />
          <CheckCopy name={name} />
        </>
      )}
    </section>
  );
}

function linesFor(first: Untraced[], count: number): ReactNode[] {
  const lines: ReactNode[] = first.slice(0, MOST_LISTED).map((number) => (
    <>
      <strong className="font-semibold text-ink">{number.text}</strong>, {number.place}: “
      {number.context}” <Badge tone="caution">{whyUntraced(number)}</Badge>
    </>
  ));
  const more = count - lines.length;
  return more > 0
    ? [...lines, `And ${more.toLocaleString("en")} more, which the preview marks.`]
    : lines;
}
