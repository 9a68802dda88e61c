import { Braces, FileDown, Pencil, Trash2, WandSparkles } from "lucide-react";
import { useState } from "react";
import { createPortal } from "react-dom";
import type { Schemas } from "../../api/client";
import { Menu, MenuItem } from "../../controls/Menu";
import { startDraft } from "../../library/wizard/starting";
import { warnOfFailure } from "../../shell/Notices";
import { openOverlay } from "../../shell/overlay";
import { deleteConversation } from "./queries";
import { RenameDialog } from "./RenameDialog";

type Props = { conversation: Schemas["Conversation"]; describedBy?: string };

export function ConversationMenu({ conversation, describedBy }: Props) {
  const [isRenaming, setRenaming] = useState(false);
  const exported = `/api/conversations/${conversation.id}/export?format=`;
  return (
    <>
      <Menu label="Conversation options" describedBy={describedBy}>
        <MenuItem icon={Pencil} onSelect={() => setRenaming(true)}>
          Rename
        </MenuItem>
        <MenuItem
          icon={WandSparkles}
          onSelect={() => startDraft({ conversation: conversation.id }).catch(warnOfFailure)}
        >
          Make this a skill
        </MenuItem>
        <MenuItem icon={FileDown} href={`${exported}markdown`}>
          Export as Markdown
        </MenuItem>
        <MenuItem icon={Braces} href={`${exported}json`}>
          Export as JSON
        </MenuItem>
        <MenuItem icon={Trash2} onSelect={() => askToDelete(conversation)}>
          Delete
        </MenuItem>
      </Menu>
      {isRenaming &&
        createPortal(
          <RenameDialog conversation={conversation} onClose={() => setRenaming(false)} />,
          document.body,
        )}
    </>
  );
}

function askToDelete({ id, title }: Schemas["Conversation"]) {
  openOverlay({
    name: "removal",
    removal: {
      verb: "Delete",
      what: "this conversation",
      consequence: `“${title}” and its files will be gone for good, and any work in it will stop. What you saved to the drive stays.`,
      // Leaving the conversation closes the dialog, which therefore cannot show a failure.
      remove: () => deleteConversation(id).catch(warnOfFailure),
    },
  });
}
