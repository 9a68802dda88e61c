import { useMutation } from "@tanstack/react-query";
import { WandSparkles } from "lucide-react";
import { Button } from "../../controls/Button";
import { warnOfFailure } from "../../shell/Notices";
import type { Skill } from "../queries";
import { startDraft } from "./starting";

/** For a skill that the wizard made, or that has settings for it to change. */
export function WizardButton({ skill }: { skill: Skill }) {
  const opening = useMutation({ mutationFn: startDraft, onError: warnOfFailure });
  const hasSettings = skill.files.some(({ path }) => path === "customise.json");
  if (!skill.has_wizard && !hasSettings) return null;
  return (
    <Button busy={opening.isPending} onClick={() => opening.mutate({ skill: skill.key })}>
      {!opening.isPending && <WandSparkles />} {hasSettings ? "Customise" : "Open in the wizard"}
    </Button>
  );
}
