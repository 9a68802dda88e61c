import { useState } from "react";
import { Choices } from "../controls/Choices";
import { SourceView } from "../previews/SourceView";
import { Lines } from "./Lines";
import type { Case, CaseField, CaseFile } from "./queries";
import type { Sitting } from "./useSitting";

type Props = {
  shown: Case;
  file: CaseFile;
  field?: CaseField;
  onFile: (name: string) => void;
  sitting: Sitting;
};

const VIEWS = { document: "Document", lines: "Pick a value" };

export function SourcePane({ shown, file, field, onFile, sitting }: Props) {
  const [chosen, setChosen] = useState<keyof typeof VIEWS>();
  const pointable = file.readable && shown.actions.includes("point") ? field : undefined;
  const view = chosen ?? (field?.found ? "document" : "lines");
  const abreast = shown.files.length === 2 ? shown.files : [file];
  return (
    <>
      <div className="flex min-h-13 shrink-0 flex-wrap items-center gap-x-3 border-b px-3">
        {shown.files.length > 1 ? (
          <select
            aria-label="File"
            className="input my-1.5 w-auto flex-1 sm:max-w-80"
            value={file.name}
            onChange={({ target }) => onFile(target.value)}
          >
            {shown.files.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        ) : (
          <p className="min-w-0 flex-1 truncate px-2 text-sm font-medium">{file.name}</p>
        )}
        {pointable && (
          <div className="ml-auto w-56">
            <Choices label="View" names={VIEWS} chosen={view} onChoose={setChosen} />
          </div>
        )}
      </div>
      <div data-source className="min-h-0 flex-1">
        {pointable && view === "lines" ? (
          <Lines key={file.name} file={file} field={pointable} sitting={sitting} />
        ) : (
          <div className="flex h-full divide-x">
            {abreast.map((one) => (
              <figure
                key={one.name}
                className={`flex min-w-0 flex-1 flex-col ${one === file ? "" : "max-xl:hidden"}`}
              >
                {abreast.length > 1 && (
                  <figcaption className="truncate px-5 pt-3 text-sm font-medium max-xl:hidden">
                    {one.name}
                  </figcaption>
                )}
                <Original file={one} field={field?.name} conversation={sitting.conversation} />
              </figure>
            ))}
          </div>
        )}
      </div>
    </>
  );
}

type Shown = { file: CaseFile; field?: string; conversation: string };

/** The file as it looks, at the field's value or at the first that it may be. */
function Original({ file, field, conversation }: Shown) {
  const { found, candidates } = file.fields.find(({ name }) => name === field) ?? {};
  const { locator, quote, value, cell, ocr } = (found?.locator ? found : candidates?.[0]) ?? {};
  const passage = { locator, quote, value, cell, ocr };
  return (
    <SourceView conversation={conversation} file={file.file} sha256={file.sha256} {...passage} />
  );
}
