import { ThreadPrimitive } from "@assistant-ui/react";
import { ArrowDown } from "lucide-react";
import { useState } from "react";
import { Welcome } from "../welcome/Welcome";
import { AssistantMessage } from "./AssistantMessage";
import { Composer } from "./composer/Composer";
import { UserMessage } from "./UserMessage";
import { useCanStartRun } from "./useChatRuntime";

/** It opens at its end, or at the message that a search `found`. */
export function Thread({ isEmpty, found }: { isEmpty: boolean; found?: string }) {
  const isBusy = !useCanStartRun();
  // It follows from then on, since a reply's last lines are drawn as its run ends, or after.
  const [hasGoneOn, setGoneOn] = useState(false);
  if (isBusy && !hasGoneOn) setGoneOn(true);
  if (isEmpty) {
    return (
      <Welcome>
        <Composer />
      </Welcome>
    );
  }
  return (
    <ThreadPrimitive.Root className="flex min-h-0 flex-1 flex-col">
      <ThreadPrimitive.Viewport
        autoScroll={!found || hasGoneOn}
        scrollToBottomOnInitialize={!found}
        className="relative flex flex-1 flex-col scroll-pb-32 overflow-y-auto px-4"
      >
        <div className="mx-auto w-full max-w-3xl flex-1 pt-2 pb-4">
          <ThreadPrimitive.Messages>
            {({ message }) => (
              <div ref={message.id === found ? bringToTop : undefined} className="scroll-mt-2">
                {message.role === "user" ? <UserMessage /> : <AssistantMessage />}
              </div>
            )}
          </ThreadPrimitive.Messages>
        </div>
        <ThreadPrimitive.ViewportFooter className="sticky bottom-0 mx-auto w-full max-w-3xl bg-page pb-4 shadow-[0_-8px_12px_4px_var(--color-page)]">
          <ThreadPrimitive.ScrollToBottom
            aria-label="Go to the end"
            className="absolute -top-12 left-1/2 -translate-x-1/2 rounded-full border bg-card p-2 shadow-sm disabled:hidden"
          >
            <ArrowDown />
          </ThreadPrimitive.ScrollToBottom>
          <Composer isAtFoot />
        </ThreadPrimitive.ViewportFooter>
      </ThreadPrimitive.Viewport>
    </ThreadPrimitive.Root>
  );
}

function bringToTop(message: HTMLElement | null) {
  message?.scrollIntoView();
}
