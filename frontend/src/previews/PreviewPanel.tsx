import { Download } from "lucide-react";
import { lazy, Suspense, useEffect, useRef } from "react";
import { leaveTrail, useFollowed } from "../figures/trail/open";
import { TrailView } from "../figures/trail/TrailView";
import { VersionPicker } from "../figures/Versions";
import { closeOverlay } from "../shell/overlay";
import { Panel } from "../shell/Panel";
import { Safeguard } from "../shell/Safeguard";
import { FileIcon } from "./FileIcon";
import { Opening } from "./Opening";
import { closePreview, type Previewed } from "./open";
import { addressOf } from "./queries";

const Content = lazy(() => import("./Content"));

// A trail covers the file, which keeps its place. In a filled window they stand side by side.
const COVERED = "invisible lg:group-data-wide/panel:visible";
const COVERING =
  "absolute inset-0 lg:group-data-wide/panel:static lg:group-data-wide/panel:border-l";

export function PreviewPanel({ file }: { file: Previewed }) {
  const { name, source } = file;
  const panel = useFocus(file.openedAt);
  const followed = useFollowed();
  const actions = (
    <>
      {"delivery" in source && <VersionPicker name={name} delivery={source.delivery} />}
      <a
        href={addressOf(source)}
        download={name}
        aria-label="Download this file"
        title="Download this file"
        className="grid size-9 shrink-0 place-items-center rounded-lg text-soft hover:bg-ink/5 hover:text-ink"
      >
        <Download />
      </a>
    </>
  );
  return (
    <Panel
      ref={panel}
      label="Preview"
      title={name}
      icon={<FileIcon name={name} className="mr-1.5 text-accent" />}
      actions={actions}
      onClose={closePreview}
      onEscape={followed ? leaveTrail : closePreview}
    >
      <div className="relative flex min-h-0 flex-1">
        <div className={`isolate flex min-w-0 flex-1 flex-col ${followed ? COVERED : ""}`}>
          <Safeguard key={`${file.openedAt} ${addressOf(source)}`}>
            <Suspense fallback={<Opening />}>
              <Content file={file} />
            </Suspense>
          </Safeguard>
        </div>
        {followed && (
          <div className={`flex min-w-0 flex-1 flex-col ${COVERING}`}>
            <TrailView followed={followed} isOverFile />
          </div>
        )}
      </div>
    </Panel>
  );
}

/** Takes the focus for each file, and at the end gives it back to what opened the last. */
function useFocus(openedAt?: number) {
  const panel = useRef<HTMLElement>(null);
  const opener = useRef<Element>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each file that is opened moves the focus.
  useEffect(() => {
    closeOverlay();
    if (panel.current?.contains(document.activeElement)) return;
    opener.current = document.activeElement;
    // A dialog that has just been shut hands the focus back first.
    const frame = requestAnimationFrame(() => panel.current?.focus());
    return () => cancelAnimationFrame(frame);
  }, [openedAt]);
  useEffect(() => () => (opener.current as HTMLElement | null)?.focus(), []);
  return panel;
}
