import { Download, Info } from "lucide-react";
import { lazy, type ReactNode, Suspense, useMemo, useState } from "react";
import { Refusal } from "../api/client";
import { Button, buttonClass } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { FiguresBar } from "../figures/FiguresBar";
import { useFigures } from "../figures/queries";
import { Opening } from "./Opening";
import type { Previewed } from "./open";
import { addressOf, type Part, usePreview } from "./queries";
import { PictureView } from "./views/PictureView";
import { TextView } from "./views/TextView";
import type { Viewing } from "./views/viewing";
import { Zoom } from "./Zoom";

// Each brings a large library.
const GridView = lazy(() => import("./views/GridView"));
const HtmlView = lazy(() => import("./views/HtmlView"));
const PdfView = lazy(() => import("./views/PdfView"));
const SlidesView = lazy(() => import("./views/SlidesView"));
const WordView = lazy(() => import("./views/WordView"));

export default function Content({ file }: { file: Previewed }) {
  const [part, setPart] = useState<Part>();
  const [zoom, setZoom] = useState(1);
  const [isMissed, setMissed] = useState(false);
  const [failure, setFailure] = useState<Error>();
  const query = usePreview(file, part);
  const { data: preview } = query;
  const marking = useFigures(file.source);
  const figures = marking.data ?? undefined;
  const pin = preview?.pin;
  const passage = useMemo(() => file.passage && { ...file.passage, pin }, [file.passage, pin]);
  const error = failure ?? query.error;
  if (error) {
    const mayPass = !failure && !(error instanceof Refusal && error.status < 500);
    return <NoPreview file={file} error={error} retry={mayPass ? query.refetch : undefined} />;
  }
  if (!preview && file.passage?.ocr) {
    return (
      <>
        <Note>Finding the line in the scan…</Note>
        <Content file={{ ...file, passage: undefined }} />
      </>
    );
  }
  if (!preview || marking.isLoading) return <Opening />;
  const viewing: Viewing = {
    ...file,
    passage,
    figures,
    zoom,
    onMissed: setMissed,
    onFailure: setFailure,
  };
  const isText = ["text", "markdown", "html"].includes(preview.kind);
  return (
    <>
      {figures && <FiguresBar figures={figures} />}
      {marking.error && <Note>Its figures could not be marked. {marking.error.message}</Note>}
      {preview.notes?.map((note) => (
        <Note key={note}>{note}</Note>
      ))}
      {isMissed && (
        <Note>
          This passage could not be marked in the preview:{" "}
          <q className="mt-1 line-clamp-6 whitespace-pre-line text-ink">{file.passage?.text}</q>
        </Note>
      )}
      <div aria-busy={query.isFetching} className="relative flex min-h-0 flex-1 flex-col">
        <Suspense fallback={<Opening />}>
          {preview.kind === "word" && <WordView word={preview} {...viewing} />}
          {preview.kind === "grid" && <GridView grid={preview} onPart={setPart} {...viewing} />}
          {preview.kind === "slides" && <SlidesView {...viewing} />}
          {preview.kind === "pdf" && <PdfView {...viewing} />}
          {preview.kind === "picture" && <PictureView picture={preview} {...viewing} />}
          {preview.kind === "html" && <HtmlView html={preview.text} {...viewing} />}
          {(preview.kind === "text" || preview.kind === "markdown") && (
            <TextView text={preview.text} isMarkdown={preview.kind === "markdown"} {...viewing} />
          )}
          {!isText && <Zoom zoom={zoom} onZoom={setZoom} />}
        </Suspense>
      </div>
    </>
  );
}

function Note({ children }: { children: ReactNode }) {
  return (
    <div role="note" className="flex gap-2.5 border-b bg-page px-4 py-2.5 text-sm text-soft">
      <Info className="mt-0.5" />
      <p>{children}</p>
    </div>
  );
}

function NoPreview({ file, error, retry }: { file: Previewed; error: Error; retry?: () => void }) {
  const isGone = error instanceof Refusal && error.status === 404;
  return (
    <div className="m-auto max-w-md p-4">
      <Failure of={error}>
        {!isGone && (
          <a href={addressOf(file.source)} download={file.name} className={buttonClass("plain")}>
            <Download /> Download the file
          </a>
        )}
        {retry && <Button onClick={() => retry()}>Try again</Button>}
      </Failure>
    </div>
  );
}
