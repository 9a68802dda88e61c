import { useMutation } from "@tanstack/react-query";
import { api } from "../../api/client";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { useModel } from "../../model/queries";
import { Fold } from "../layout";
import { changing, type ImportedSkill, shown } from "../queries";
import { isInUse } from "../skill/versions";
import { Findings, tally } from "./Findings";

export function Opinion({ skill }: { skill: ImportedSkill }) {
  const { opinion } = skill.imported;
  const hasModel = Boolean(useModel().data?.models.length);
  const asking = useMutation({
    mutationFn: () => changing(api.POST("/api/library/skills/{key}/opinion", shown(skill))),
  });
  if (opinion) {
    return (
      <Fold
        title="Second opinion"
        note={tally(opinion.findings)}
        startsOpen={!asking.isIdle || !isInUse(skill)}
      >
        <p>{opinion.summary}</p>
        <Findings skill={skill} findings={opinion.findings} />
        <p className="text-xs/5 text-soft">
          From the model {opinion.model}. The skill’s own words may have swayed it.
        </p>
      </Fold>
    );
  }
  if (!hasModel) return null;
  return (
    <div className="space-y-2 px-4 py-3">
      <Button busy={asking.isPending} onClick={() => asking.mutate()}>
        Ask the model for a second opinion
      </Button>
      <Failure of={asking.error} />
    </div>
  );
}
