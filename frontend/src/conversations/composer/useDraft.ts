import type { AssistantRuntime } from "@assistant-ui/react";
import { useEffect } from "react";
import { draftOf, keepDraft } from "./drafts";

/** Bring back the conversation's draft, and keep it as it changes. */
export function useDraft(runtime: AssistantRuntime, conversation?: string) {
  useEffect(() => {
    const { composer } = runtime.thread;
    let text = composer.getState().text;
    // Words that are there already were typed before the conversation had an id.
    if (text) keepDraft(undefined, "");
    else text = draftOf(conversation);
    composer.setText(text);
    keepDraft(conversation, text);
    return composer.subscribe(() => {
      if (composer.getState().text === text) return;
      text = composer.getState().text;
      keepDraft(conversation, text);
    });
  }, [runtime, conversation]);
}
