import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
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

/** Make a run's request again. A workflow can leave files out if it has the input `leave_out`. */
export function useRerun(id?: string) {
  const { data: run } = useQuery({
    queryKey: ["run", id],
    queryFn: id ? () => body(api.GET("/api/runs/{id}", about(id))) : skipToken,
  });
  const hasNewFiles = useUnsent(run?.conversation).length > 0;
  const { mutate } = useMutation({
    mutationKey: STARTING,
    async mutationFn(leftOut: string[]) {
      // With nothing new to say, the message need not stand in the chat twice.
      if (run?.status === "failed" && !hasNewFiles) await regenerate(run.conversation, run.id);
      else if (run) await askAgain(run, leftOut);
    },
    onError: warnOfFailure,
  });
  return {
    canStart: useCanStartRun() && Boolean(run),
    canLeaveOut: Boolean(run && (run.kind === "chat" || "leave_out" in inputsOf(run))),
    start: mutate,
  };
}

function askAgain(run: Schemas["Run"], leftOut: string[]) {
  if (run.kind === "chat") {
    const text = leftOut.length ? `Leave out ${leftOut.join(", ")}, and go on.` : run.request.text;
    return sendMessage(run.conversation, String(text));
  }
  const inputs = inputsOf(run);
  const more = leftOut.length ? { leave_out: [inputs.leave_out ?? [], leftOut].flat() } : {};
  const form = run.request as Schemas["FilledForm"];
  return startWorkflow(run.conversation, { ...form, inputs: { ...inputs, ...more } });
}

function inputsOf({ request }: Schemas["Run"]): Record<string, unknown> {
  return (request as Schemas["FilledForm"]).inputs ?? {};
}
