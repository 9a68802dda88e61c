import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { api } from "../../api/client";
import { IconButton } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { announce } from "../../shell/Notices";
import { changing } from "../queries";
import { NewResult } from "./NewResult";
import { at, type Suite, type Test } from "./queries";
import { TestList, TestRow } from "./TestRow";

type Props = { skill: string; suite: Suite; kind: Test["kind"]; label: string };

/** The tests of one kind, each with its latest result. */
export function Listed({ skill, suite, kind, label }: Props) {
  const { base, proof } = suite;
  const removal = useMutation({
    mutationFn: (body: { base: string; test: string }) =>
      changing(api.POST("/api/library/skills/{key}/tests/removal", { params: at(skill), body })),
    onSuccess: () => announce("The test is removed. Earlier versions still have it."),
  });
  const tests = suite.tests.filter((test) => test.kind === kind);
  if (!tests.length) return null;
  return (
    <>
      <TestList label={label}>
        {tests.map(({ key: test, name, checks }) => {
          const result = proof?.results.find((one) => one.key === test);
          const remove = base && (
            <IconButton
              icon={Trash2}
              label={`Remove the test ${name}`}
              disabled={removal.isPending}
              onClick={() => removal.mutate({ base, test })}
            />
          );
          return (
            <TestRow key={test} name={name} checks={checks} result={result} aside={remove}>
              {base && <NewResult skill={skill} base={base} result={result} />}
            </TestRow>
          );
        })}
      </TestList>
      <Failure of={removal.error} />
    </>
  );
}
