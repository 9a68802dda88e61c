import { ActionBarPrimitive, MessagePrimitive, useAuiState } from "@assistant-ui/react";
import { Pencil } from "lucide-react";
import { IconButton } from "../controls/Button";
import { CopyButton } from "./CopyButton";
import { Editor } from "./composer/Editor";
import { SentFiles } from "./SentFiles";
import { useCanStartRun, useTurn } from "./useChatRuntime";
import { Versions } from "./Versions";

export function UserMessage() {
  const { text, attachments } = useTurn();
  const isEditing = useAuiState(({ composer }) => composer.isEditing);
  const canEdit = useCanStartRun();
  return (
    <MessagePrimitive.Root className="group flex flex-col items-end">
      {attachments.length > 0 && <SentFiles paths={attachments} />}
      {isEditing ? (
        <Editor />
      ) : (
        <>
          <p
            dir="auto"
            className="max-w-[85%] rounded-2xl bg-ink/6 px-4 py-2.5 whitespace-pre-wrap"
          >
            {text}
          </p>
          <div className="flex">
            <div className="on-hover flex">
              <CopyButton content={() => ({ text })} />
              <ActionBarPrimitive.Edit asChild disabled={!canEdit}>
                <IconButton icon={Pencil} label="Edit" />
              </ActionBarPrimitive.Edit>
            </div>
            <Versions />
          </div>
        </>
      )}
    </MessagePrimitive.Root>
  );
}
