import { useMutation } from "@tanstack/react-query";
import { Check, FlaskConical } from "lucide-react";
import { api, body } from "../../api/client";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { refreshLibrary, type Skill } from "../queries";
import { at } from "./queries";

type Props = {
  skill: string;
  run?: string;
  /** In place of a run: the chat in which the skill was last called as a tool. */
  conversation?: string;
  /** It is given the version that the test was saved in. */
  onKept?: (skill: Skill) => void;
};

export function KeepAsTest(props: Props) {
  return <Keep key={props.run} {...props} />;
}

function Keep({ skill, run, conversation, onKept }: Props) {
  const keep = useMutation({
    mutationFn: () =>
      body(
        api.POST("/api/library/skills/{key}/tests", {
          params: at(skill),
          body: { run, conversation },
        }),
      ),
    onSuccess: (kept) => {
      onKept?.(kept);
      void refreshLibrary();
    },
  });
  if (keep.isSuccess) {
    return (
      <p role="status" className="flex min-h-9 items-center gap-2 text-sm">
        <Check className="text-accent" /> Kept as a test. It will be run before each publishing.
      </p>
    );
  }
  return (
    <div className="space-y-2">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Button busy={keep.isPending} onClick={() => keep.mutate()}>
          {!keep.isPending && <FlaskConical />} Keep as a test
        </Button>
        <p className="text-xs/5 text-soft">
          If this is right. Its files are copied into the skill.
        </p>
      </div>
      <Failure of={keep.error} />
    </div>
  );
}
