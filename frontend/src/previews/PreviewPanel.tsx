import { Download, X } from "lucide-react";
import { lazy, Suspense, useEffect, useRef } from "react";
import { IconButton } from "../controls/Button";
import { VersionPicker } from "../figures/Versions";
import { closeOverlay } from "../shell/overlay";
import { Safeguard } from "../shell/Safeguard";
import { FileIcon } from "./FileIcon";
import { Opening } from "./Opening";
import { closePreview, type Previewed } from "./open";
import { addressOf } from "./queries";

const Content = lazy(() => import("./Content"));

/** Beside the chat or the drive, or over them on a narrow screen. */
export function PreviewPanel({ file }: { file: Previewed }) {
  const { name, source } = file;
  const panel = useFocus(file);
  return (
    <aside
      ref={panel}
      aria-label="Preview"
      tabIndex={-1}
      onKeyDown={({ key }) => key === "Escape" && closePreview()}
      className="flex min-w-0 flex-col bg-panel outline-none max-lg:fixed max-lg:inset-0 max-lg:z-10 lg:w-[min(46vw,60rem)] lg:shrink-0 lg:border-l"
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
        <IconButton icon={X} label="Close preview" onClick={closePreview} />
      </header>
      <Safeguard key={file.openedAt}>
        <Suspense fallback={<Opening />}>
          <Content file={file} />
        </Suspense>
      </Safeguard>
    </aside>
  );
}

/** Takes the focus for each file, and at the end gives it back to what opened the last. */
function useFocus(file: Previewed) {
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
  }, [file]);
  useEffect(() => () => (opener.current as HTMLElement | null)?.focus(), []);
  return panel;
}
