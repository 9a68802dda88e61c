import { ThreadPrimitive } from "@assistant-ui/react";
import { ArrowDown } from "lucide-react";
import { Welcome } from "../welcome/Welcome";
import { AssistantMessage } from "./AssistantMessage";
import { Composer } from "./Composer";
import { UserMessage } from "./UserMessage";

export function Thread({ isEmpty }: { isEmpty: boolean }) {
  if (isEmpty) {
    return (
      <Welcome>
        <Composer />
      </Welcome>
    );
  }
  return (
    <ThreadPrimitive.Viewport className="relative flex flex-1 flex-col overflow-y-auto px-4">
      <div className="mx-auto w-full max-w-3xl flex-1 space-y-5 pt-2 pb-8">
        <ThreadPrimitive.Messages>
          {({ message }) => (message.role === "user" ? <UserMessage /> : <AssistantMessage />)}
        </ThreadPrimitive.Messages>
      </div>
      <ThreadPrimitive.ViewportFooter className="sticky bottom-0 mx-auto w-full max-w-3xl bg-page pb-4 shadow-[0_-8px_12px_4px_var(--color-page)]">
        <ThreadPrimitive.ScrollToBottom
          aria-label="Go to the end"
          className="absolute -top-12 left-1/2 -translate-x-1/2 rounded-full border bg-card p-2 shadow-sm disabled:hidden"
        >
          <ArrowDown />
        </ThreadPrimitive.ScrollToBottom>
        <Composer />
      </ThreadPrimitive.ViewportFooter>
    </ThreadPrimitive.Viewport>
  );
}
