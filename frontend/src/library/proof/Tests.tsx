import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../../api/client";
import { Bullets } from "../../controls/Bullets";
import { Button } from "../../controls/Button";
import { Caution } from "../../controls/Caution";
import { Failure } from "../../controls/Failure";
import { Loaded } from "../../controls/Loaded";
import { When } from "../../controls/When";
import { Section } from "../layout";
import { changing } from "../queries";
import { AddRequest } from "./AddRequest";
import { Comparison } from "./Comparison";
import { Listed } from "./Listed";
import { at, type Suite, useProgress, useSuite } from "./queries";
import { Running } from "./Running";
import { TestList, TestRow, tally } from "./TestRow";
import { Warnings } from "./Warnings";

/** `skill` is a key. Adding or removing a test saves a version. */
type Props = { skill: string };

export function Tests({ skill }: Props) {
  return (
    <Loaded query={useSuite(skill)}>
      {(suite) => (
        <div className="space-y-7">
          <Run skill={skill} suite={suite} />
          <Broken suite={suite} />
          {suite.proof?.comparison?.length ? <Comparison scores={suite.proof.comparison} /> : null}
          <Section
            title="Tasks"
            text={
              has(suite, "task")
                ? "Each runs the skill on files of its own, and checks what comes out."
                : "There are none yet. Try the skill, and when it does well choose “Keep as a test”."
            }
          >
            <Listed skill={skill} suite={suite} kind="task" label="Task tests" />
          </Section>
          {(has(suite, "trigger") || suite.base) && (
            <Section title="Requests" text="What should start it, and what should not.">
              <Listed skill={skill} suite={suite} kind="trigger" label="Request tests" />
              {suite.base && <AddRequest skill={skill} base={suite.base} />}
            </Section>
          )}
          {has(suite, "script") && (
            <Section title="Scripts" text="Its programmer’s own tests.">
              <Listed skill={skill} suite={suite} kind="script" label="Script tests" />
            </Section>
          )}
        </div>
      )}
    </Loaded>
  );
}

const has = (suite: Suite, kind: string) => suite.tests.some((test) => test.kind === kind);

function Run({ skill, suite }: Props & { suite: Suite }) {
  const [allow, setAllow] = useState(false);
  const params = at(skill);
  const run = useMutation({
    mutationFn: (compare: boolean) =>
      changing(api.POST("/api/library/skills/{key}/proof", { params, body: { compare, allow } })),
  });
  const progress = useProgress(skill, run.isPending);
  const { proof, hindrance, withheld } = suite;
  if (hindrance) return <Caution>{hindrance}</Caution>;
  if (run.isPending || progress) return <Running skill={skill} progress={progress} />;
  if (!suite.tests.length) return null;
  return (
    <div className="space-y-3">
      <div className="flex flex-wrap items-center gap-2">
        <p role="status" className="flex-auto text-sm max-sm:w-full">
          <span className="font-medium">
            {proof ? tally(proof.results) : "This version has not been tested."}
          </span>{" "}
          <span className="text-soft">{proof?.at && <When at={proof.at} />}</span>
        </p>
        {has(suite, "task") && <Button onClick={() => run.mutate(true)}>Run and compare</Button>}
        <Button look="primary" onClick={() => run.mutate(false)}>
          Run the tests
        </Button>
      </div>
      {withheld.length > 0 && (
        <div className="space-y-1.5 rounded-xl bg-panel p-3.5">
          <label className="flex items-center gap-2.5 text-sm font-medium">
            <input
              type="checkbox"
              className="size-4 accent-accent"
              checked={allow}
              onChange={(event) => setAllow(event.target.checked)}
            />
            Allow its tests what it asks for
          </label>
          <Bullets of={withheld} />
        </div>
      )}
      <Failure of={run.error} />
      <Warnings of={proof?.warnings} />
    </div>
  );
}

function Broken({ suite }: { suite: Suite }) {
  const broken = suite.proof?.results.filter((one) => one.kind === "file") ?? suite.problems;
  if (!broken.length) return null;
  return (
    <Section title="Faults in its files" text="Mend these in the editor.">
      <TestList label="Faults">
        {broken.map((one) => (
          <TestRow key={`${one.key} ${one.reasons}`} name={one.name} result={one} />
        ))}
      </TestList>
    </Section>
  );
}
