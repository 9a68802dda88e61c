import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { about, api, body, type Schemas } from "../api/client";
import { warn } from "../shell/Notices";
import { STARTING, sendMessage, startWorkflow } from "./queries";
import { useCanStartRun } from "./useChatRuntime";

/** Make a run's request again. A workflow can leave files out if it has the input `leave_out`. */
export function useRerun(id?: string) {
  const { data: run } = useQuery({
    queryKey: ["run", id],
    queryFn: id ? () => body(api.GET("/api/runs/{id}", about(id))) : skipToken,
  });
  const { mutate } = useMutation({
    mutationKey: STARTING,
    mutationFn: async (leftOut: string[]) => run && askAgain(run, leftOut),
    onError: (error) => warn(error.message),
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
