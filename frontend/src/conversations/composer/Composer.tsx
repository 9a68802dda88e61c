import { ComposerPrimitive } from "@assistant-ui/react";
import { useMutation } from "@tanstack/react-query";
import { ArrowUp, FolderPlus, Paperclip, Square } from "lucide-react";
import { useRef, useState } from "react";
import { about, api } from "../../api/client";
import { IconButton } from "../../controls/Button";
import { Chooser } from "../../files/Chooser";
import { Unsent } from "../../files/Unsent";
import { ModelPicker } from "../../model/ModelPicker";
import type { Asked } from "../../runs/events";
import { warnOfFailure } from "../../shell/Notices";
import { useUnderWay } from "../useChatRuntime";
import { MessageBox } from "./MessageBox";
import { attachPasted } from "./pasting";
import { useBareFiles } from "./useBareFiles";

export function Composer({ isAtFoot = false }: { isAtFoot?: boolean }) {
  const { run, question } = useUnderWay();
  const box = useRef<HTMLTextAreaElement>(null);
  const backToBox = () => box.current?.focus();
  // A test chat begins afresh at each save, while the typing goes on in the editor beside it.
  const [autoFocus] = useState(() => !document.activeElement?.closest("[data-keeps-focus]"));
  const sendBare = useBareFiles();
  const stop = useMutation({
    mutationFn: (id: string) => api.POST("/api/runs/{id}/stop", about(id)),
    onError: warnOfFailure,
  });
  return (
    <MessageBox
      opensUp={isAtFoot}
      above={<Unsent />}
      input={{
        ref: box,
        autoFocus,
        "aria-label": "Message",
        placeholder: invitation(question),
        cancelOnEscape: false,
        onPaste: attachPasted,
        onKeyDown(event) {
          if (!sendBare || event.key !== "Enter" || event.shiftKey) return;
          event.preventDefault();
          sendBare();
        },
      }}
    >
      <div className="flex items-center [&_.lucide-square]:size-3 [&_.lucide-square]:fill-current">
        <Chooser icon={Paperclip} label="Attach files" onChosen={backToBox} />
        <Chooser
          icon={FolderPlus}
          label="Attach a folder"
          webkitdirectory=""
          onChosen={backToBox}
        />
        <div className="flex min-w-0 flex-1 justify-end px-1">
          <ModelPicker />
        </div>
        {run && (
          <IconButton
            icon={Square}
            label="Stop"
            look={question ? "quiet" : "primary"}
            onClick={() => stop.mutate(run)}
          />
        )}
        {sendBare && <IconButton icon={ArrowUp} label="Send" look="primary" onClick={sendBare} />}
        {!sendBare && (!run || question) && (
          <ComposerPrimitive.Send asChild>
            <IconButton icon={ArrowUp} label="Send" look="primary" />
          </ComposerPrimitive.Send>
        )}
      </div>
    </MessageBox>
  );
}

function invitation(question?: Asked): string {
  if (!question) return "Ask anything, / for skills, @ for files";
  return question.kind === "question" ? "Your answer" : "Or say what to do instead";
}
