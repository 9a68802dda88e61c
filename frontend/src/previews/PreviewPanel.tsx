import { Download, Maximize2, Minimize2, X } from "lucide-react";
import { lazy, Suspense, useEffect, useRef, useState } from "react";
import { IconButton } from "../controls/Button";
import { VersionPicker } from "../figures/Versions";
import { closeOverlay } from "../shell/overlay";
import { Safeguard } from "../shell/Safeguard";
import { FileIcon } from "./FileIcon";
import { Opening } from "./Opening";
import { closePreview, type Previewed } from "./open";
import { addressOf } from "./queries";

const Content = lazy(() => import("./Content"));

const BESIDE = "lg:static lg:z-auto lg:w-[min(46vw,60rem)] lg:shrink-0 lg:border-l";

/** Beside the chat or the drive, or over them on a narrow screen. */
export function PreviewPanel({ file }: { file: Previewed }) {
  const { name, source } = file;
  const panel = useFocus(file.openedAt);
  const [isWide, setWide] = useState(false);
  return (
    <aside
      ref={panel}
      aria-label="Preview"
      data-wide={isWide ? "" : undefined}
      tabIndex={-1}
      onKeyDown={({ key }) => key === "Escape" && closePreview()}
      className={`fixed inset-0 z-10 flex min-w-0 flex-col bg-panel outline-none ${isWide ? "" : BESIDE}`}
    >
      <header className="flex h-14 shrink-0 items-center gap-1 border-b bg-page pr-2 pl-4">
        <FileIcon name={name} className="mr-1.5 text-accent" />
        <h2 title={name} className="flex-1 truncate text-sm font-medium">
          {name}
        </h2>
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
        <div className="flex max-lg:hidden">
          <IconButton
            icon={isWide ? Minimize2 : Maximize2}
            label={isWide ? "Back to the side" : "Fill the window"}
            onClick={() => setWide(!isWide)}
          />
        </div>
        <IconButton icon={X} label="Close preview" onClick={closePreview} />
      </header>
      <Safeguard key={`${file.openedAt} ${addressOf(source)}`}>
        <Suspense fallback={<Opening />}>
          <Content file={file} />
        </Suspense>
      </Safeguard>
    </aside>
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
