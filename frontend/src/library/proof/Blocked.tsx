import { useState } from "react";
import { Button } from "../../controls/Button";
import { Disclosure } from "../../controls/Disclosure";
import { Failure } from "../../controls/Failure";
import { Field } from "../../controls/Field";
import { links } from "../../shell/route";
import type { Skill } from "../queries";
import { NewResult } from "./NewResult";
import type { Proof } from "./queries";
import { TestList, TestRow } from "./TestRow";

type Props = { skill: string; digest: string; proof: Proof; onSaved: (skill: Skill) => void };

export function Blocked({ skill, digest, proof, onSaved }: Props) {
  const failed = proof.results.filter((one) => one.outcome === "failed");
  const which = failed.length > 1 ? `${failed.length} tests` : "a test";
  const message = `It was not published, because ${which} failed. Mend the skill, or go back to an earlier version.`;
  return (
    <>
      <Failure of={{ message }} />
      <TestList label="Tests that failed">
        {failed.map((one) => (
          <TestRow key={`${one.key} ${one.reasons}`} name={one.name} result={one}>
            <NewResult skill={skill} base={digest} result={one} onSaved={onSaved} />
          </TestRow>
        ))}
      </TestList>
      <p className="text-sm text-soft">
        A test that no longer applies can be removed on{" "}
        <a href={links.skillTab(skill, "tests")} className="text-accent underline">
          its page of tests
        </a>
        . Earlier versions are in{" "}
        <a href={links.skillTab(skill, "history")} className="text-accent underline">
          its history
        </a>
        .
      </p>
    </>
  );
}

type OverrideProps = { disabled: boolean; onOverride: (reason: string) => void };

export function Override({ disabled, onOverride }: OverrideProps) {
  const [reason, setReason] = useState("");
  return (
    <Disclosure summary="Publish it anyway">
      <div className="space-y-2">
        <Field label="Reason" hint="It is kept in the skill’s history, with your name.">
          {(labelled) => (
            <textarea
              {...labelled}
              rows={2}
              maxLength={2000}
              className="input"
              value={reason}
              onChange={(event) => setReason(event.target.value)}
            />
          )}
        </Field>
        <Button disabled={disabled || !reason.trim()} onClick={() => onOverride(reason)}>
          Publish with this reason
        </Button>
      </div>
    </Disclosure>
  );
}
