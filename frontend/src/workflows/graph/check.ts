import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { api, body, type Schemas } from "../../api/client";
import { savedText } from "../../library/editor/contents";
import { instructionsPath } from "../../library/files/FileList";
import type { Skill } from "../../library/queries";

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

export function useSkillCheck(skill: Skill) {
  const source = useQuery(savedText(skill, WORKFLOW_FILE));
  const instructions = useQuery(savedText(skill, instructionsPath(skill)));
  const check = useCheck(
    source.isSuccess && !instructions.isPending
      ? { source: source.data ?? "", skill: skill.name, instructions: instructions.data }
      : undefined,
  );
  return { source, check };
}
