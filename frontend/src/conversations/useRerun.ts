import { useMutation, useQuery } from "@tanstack/react-query";
import { about, api, body, type Schemas } from "../api/client";
import { useUnsent } from "../files/queries";
import { warnOfFailure } from "../shell/Notices";
import { currentConversation, regenerate, STARTING, sendMessage, startWorkflow } from "./queries";
import { useCanStartRun } from "./useChatRuntime";

export function useRegenerate() {
  return useMutation({
    mutationKey: STARTING,
    mutationFn: async (run: string) => regenerate(await currentConversation(), run),
    onError: warnOfFailure,
  }).mutate;
}

/** Make a failed run's request again. */
export function useRerun(id: string) {
  const { data: run } = useQuery({
    queryKey: ["run", id],
    queryFn: () => body(api.GET("/api/runs/{id}", about(id))),
  });
  const hasNewFiles = useUnsent(run?.conversation).length > 0;
  const { mutate } = useMutation({
    mutationKey: STARTING,
    async mutationFn() {
      // With nothing new to say, the message need not stand in the chat twice.
      if (run) await (hasNewFiles ? askAgain(run) : regenerate(run.conversation, run.id));
    },
    onError: warnOfFailure,
  });
  return { canStart: useCanStartRun() && Boolean(run), start: mutate };
}

function askAgain({ kind, conversation, request }: Schemas["Run"]) {
  if (kind === "chat") return sendMessage(conversation, String(request.text));
  return startWorkflow(conversation, request as Schemas["FilledForm"]);
}
