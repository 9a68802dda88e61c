import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { api } from "../../api/client";
import { Button, IconButton } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { announce } from "../../shell/Notices";
import { changing } from "../queries";
import { at, type Suite, type Test } from "./queries";
import { TestList, TestRow } from "./TestRow";

type Props = { skill: string; suite: Suite; kind: Test["kind"]; label: string };

/** The tests of one kind, each with its latest result. */
export function Listed({ skill, suite, kind, label }: Props) {
  const { base, proof } = suite;
  const params = at(skill);
  const change = useMutation({
    mutationFn: (body: { base: string; test: string; run?: string }) =>
      changing(
        body.run
          ? api.POST("/api/library/skills/{key}/tests/expectation", {
              params,
              body: { ...body, run: body.run },
            })
          : api.POST("/api/library/skills/{key}/tests/removal", { params, body }),
      ),
    onSuccess: (_, { run }) =>
      announce(`The test is ${run ? "changed" : "removed"}. Earlier versions still have it.`),
  });
  const tests = suite.tests.filter((test) => test.kind === kind);
  if (!tests.length) return null;
  return (
    <>
      <TestList label={label}>
        {tests.map(({ key: test, name, checks, from_trial }) => {
          const result = proof?.results.find((one) => one.key === test);
          const run = from_trial && result?.run;
          const remove = base && (
            <IconButton
              icon={Trash2}
              label={`Remove the test ${name}`}
              disabled={change.isPending}
              onClick={() => change.mutate({ base, test })}
            />
          );
          return (
            <TestRow key={test} name={name} checks={checks} result={result} aside={remove}>
              {base && run && (
                <Button
                  disabled={change.isPending}
                  onClick={() => change.mutate({ base, test, run })}
                >
                  The new result is right
                </Button>
              )}
            </TestRow>
          );
        })}
      </TestList>
      <Failure of={change.error} />
    </>
  );
}
