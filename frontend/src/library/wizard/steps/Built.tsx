import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { about, api, body, Refusal, type Schemas } from "../../../api/client";
import { Bullets } from "../../../controls/Bullets";
import { Button } from "../../../controls/Button";
import { Caution } from "../../../controls/Caution";
import { Failure } from "../../../controls/Failure";
import { Sentence } from "../../../controls/Sentence";
import { Waiting } from "../../../controls/Spinner";
import { refreshLibrary } from "../../queries";
import { STEPS } from "../draft/outline";
import type { StepProps } from "./Sheet";

type Props = StepProps & { children: (built: Schemas["WizardBuilt"]) => ReactNode };

/** Saves the draft to the Library as a skill, or says what stands in the way. */
export function Built({ sitting, check, go, children }: Props) {
  const building = useMutation({
    mutationFn: (replace_edits: boolean) =>
      sitting.work((revision) =>
        body(
          api.POST("/api/library/wizard/drafts/{id}/build", {
            ...about(sitting.id),
            body: { revision, replace_edits },
          }),
        ),
      ),
    onSuccess: refreshLibrary,
  });
  const { mutate: build, data, error } = building;
  useEffect(() => build(false), [build]);

  if (data) return children(data);
  if (!error) return <Waiting>Putting your skill together…</Waiting>;
  if (error instanceof Refusal && check?.problems.length) {
    return (
      <Caution>
        <p className="font-medium">It is not quite ready.</p>
        {check.problems.map(({ step, message }) => (
          <p key={message}>
            <Sentence>{message}</Sentence>{" "}
            <button type="button" className="link" onClick={() => go(step)}>
              Go to “{STEPS[step]}”
            </button>
          </p>
        ))}
      </Caution>
    );
  }
  if (error instanceof Refusal && check?.clashes.length) {
    return (
      <Caution>
        <p>These have been changed outside the wizard too:</p>
        <Bullets of={check.clashes} />
        <p>Your answers would take their place. The other version stays in the skill’s history.</p>
        <Button onClick={() => build(true)}>Use my answers</Button>
      </Caution>
    );
  }
  return (
    <Failure of={error}>
      <Button onClick={() => build(false)}>Try again</Button>
    </Failure>
  );
}
