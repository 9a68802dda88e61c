import { useAui, useAuiState } from "@assistant-ui/react";
import { useUnsent } from "../../files/queries";
import { useRoute } from "../../shell/route";
import { useCanStartRun } from "../useChatRuntime";

/** Sends the attached files, while there are some and nothing has been typed. */
export function useBareFiles(): (() => void) | undefined {
  const aui = useAui();
  const unsent = useUnsent(useRoute().conversation);
  const isEmpty = useAuiState(({ composer }) => composer.isEmpty);
  const canStart = useCanStartRun();
  if (!unsent.length || !isEmpty || !canStart) return undefined;
  return () => aui.thread.append(`Have a look at ${unsent.length > 1 ? "these" : "this"}.`);
}
