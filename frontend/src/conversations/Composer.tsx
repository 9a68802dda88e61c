import { ComposerPrimitive, useAuiState } from "@assistant-ui/react";
import { ArrowUp, FolderPlus, Paperclip, Square } from "lucide-react";
import { IconButton } from "../controls/Button";
import { Chooser } from "../files/Chooser";
import { Unsent } from "../files/Unsent";

export function Composer() {
  const isRunning = useAuiState(({ thread }) => thread.isRunning);
  return (
    <ComposerPrimitive.Root className="card p-2 shadow-sm has-[textarea:focus]:border-accent/60">
      <Unsent />
      <ComposerPrimitive.Input
        autoFocus
        aria-label="Message"
        placeholder="Ask for a report, or drop files here"
        maxRows={10}
        cancelOnEscape={false}
        unstable_insertNewlineOnTouchEnter
        className="block w-full resize-none px-2.5 py-2 text-base outline-none sm:text-[0.9375rem]"
      />
      <div className="flex items-center [&_.lucide-square]:size-3 [&_.lucide-square]:fill-current">
        <Chooser icon={Paperclip} label="Attach files" />
        <Chooser icon={FolderPlus} label="Attach a folder" webkitdirectory="" />
        <span className="flex-1" />
        {isRunning ? (
          <ComposerPrimitive.Cancel asChild>
            <IconButton icon={Square} label="Stop" look="primary" />
          </ComposerPrimitive.Cancel>
        ) : (
          <ComposerPrimitive.Send asChild>
            <IconButton icon={ArrowUp} label="Send" look="primary" />
          </ComposerPrimitive.Send>
        )}
      </div>
    </ComposerPrimitive.Root>
  );
}
