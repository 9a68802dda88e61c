import { MessagePrimitive } from "@assistant-ui/react";
import { Chip } from "../files/Chip";
import { entriesOf } from "../files/entries";
import { useTurn } from "./useChatRuntime";

export function UserMessage() {
  const { text, attachments } = useTurn();
  return (
    <MessagePrimitive.Root className="ml-auto flex max-w-[85%] flex-col items-end gap-2">
      {attachments.length > 0 && (
        <ul
          aria-label="Sent files"
          className="flex max-h-44 max-w-full flex-wrap justify-end gap-1.5 overflow-y-auto"
        >
          {entriesOf(attachments.map((path) => ({ path }))).map((entry) => (
            <Chip key={entry.path} entry={entry} />
          ))}
        </ul>
      )}
      <p className="rounded-2xl bg-ink/6 px-4 py-2.5 whitespace-pre-wrap">{text}</p>
    </MessagePrimitive.Root>
  );
}
