import { useState } from "react";
import { Button } from "../../controls/Button";
import { Disclosure } from "../../controls/Disclosure";
import { Failure } from "../../controls/Failure";
import { Field } from "../../controls/Field";
import { links } from "../../shell/route";
import type { Proof } from "./queries";
import { TestList, TestRow } from "./TestRow";

export function Blocked({ skill, proof }: { skill: string; proof: Proof }) {
  const failed = proof.results.filter((one) => one.outcome === "failed");
  const which = failed.length > 1 ? `${failed.length} tests` : "a test";
  const message = `It was not published, because ${which} failed. Mend the skill, or go back to an earlier version.`;
  return (
    <>
      <Failure of={{ message }} />
      <TestList label="Tests that failed">
        {failed.map((one) => (
          <TestRow key={`${one.key} ${one.reasons}`} name={one.name} result={one} />
        ))}
      </TestList>
      <p className="text-sm text-soft">
        If the change is what you meant, accept the new result on{" "}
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

type Props = { disabled: boolean; onOverride: (reason: string) => void };

export function Override({ disabled, onOverride }: Props) {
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
