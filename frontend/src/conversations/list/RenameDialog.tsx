import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import type { Schemas } from "../../api/client";
import { Button } from "../../controls/Button";
import { Dialog } from "../../controls/Dialog";
import { Failure } from "../../controls/Failure";
import { TextInput } from "../../controls/TextInput";
import { renameConversation } from "./queries";

type Props = { conversation: Schemas["Conversation"]; onClose: () => void };

export function RenameDialog({ conversation, onClose }: Props) {
  const [title, setTitle] = useState(conversation.title);
  const renaming = useMutation({
    mutationFn: () => renameConversation(conversation.id, title),
    onSuccess: onClose,
  });
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);
  return (
    <Dialog title="Rename this conversation" onClose={onClose}>
      <form
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          renaming.mutate();
        }}
      >
        <TextInput
          ref={input}
          aria-label="Title"
          dir="auto"
          maxLength={200}
          value={title}
          onText={setTitle}
        />
        <Failure of={renaming.error} />
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" look="primary" disabled={!title.trim()} busy={renaming.isPending}>
            Rename
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
