import { useLayoutEffect } from "react";
import { useRoute } from "../shell/route";

/** Make it the conversation in view, for a view that is not the chat. It says when it is. */
export function useHosted(conversation?: string): boolean {
  useLayoutEffect(() => {
    if (!conversation) return;
    useRoute.setState({ conversation });
    return () =>
      useRoute.setState((now) =>
        now.conversation === conversation ? { conversation: undefined } : now,
      );
  }, [conversation]);
  return useRoute((route) => Boolean(conversation) && route.conversation === conversation);
}
