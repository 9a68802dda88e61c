import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { api, body, type Schemas } from "../../api/client";

export const WORKFLOW_FILE = "workflow.skill";

/** What the compiler makes of a workflow, published or not. */
export function useCheck(text?: Schemas["WorkflowText"]) {
  return useQuery({
    queryKey: ["workflow check", text],
    queryFn: text
      ? ({ signal }) => body(api.POST("/api/workflows/check", { body: text, signal }))
      : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}
