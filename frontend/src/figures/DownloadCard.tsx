import { BadgeCheck, Download, Eye, TriangleAlert } from "lucide-react";
import { Button, buttonClass } from "../controls/Button";
import { SaveButton } from "../drive/SaveDialog";
import { FileIcon, isPicture } from "../previews/FileIcon";
import { InlinePicture } from "../previews/Linked";
import { openPreview } from "../previews/open";
import { addressOf } from "../previews/queries";
import type { HandedOver } from "../runs/events";
import { counted, fileSize } from "../wording";
import { VersionList } from "./Versions";

export function DownloadCard({ file }: { file: HandedOver }) {
  const { id, name, size, traced, checked, caveats } = file;
  const untraced = checked ? file.untraced : [];
  const figures = checked ? traced + untraced.length : 0;
  const isSound = untraced.length + caveats.length === 0;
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
              <span
                className={`flex items-center gap-1 ${isSound ? "text-accent" : "text-caution"}`}
              >
                {isSound ? <BadgeCheck /> : <TriangleAlert />}
                {traced.toLocaleString("en")} of {counted(figures, "figure")} traced
              </span>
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
      {untraced.length > 0 && <Untraced numbers={untraced} />}
      {caveats.length > 0 && (
        <ul className="max-h-56 space-y-1.5 overflow-y-auto border-t p-4 text-sm text-soft">
          {caveats.map((caveat) => (
            <li key={caveat}>{caveat}</li>
          ))}
        </ul>
      )}
    </section>
  );
}

function Untraced({ numbers }: { numbers: HandedOver["untraced"] }) {
  return (
    <div className="space-y-2 border-t p-4 text-sm">
      <p className="font-medium">Not traced to a source. Check before you send the file:</p>
      <ul className="max-h-56 space-y-1.5 overflow-y-auto">
        {numbers.map(({ text, place, context }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a number may stand twice in one place.
          <li key={index} className="text-soft">
            <strong className="font-semibold text-ink">{text}</strong>, {place}: “{context}”
          </li>
        ))}
      </ul>
    </div>
  );
}
