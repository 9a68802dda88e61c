import { useMutation } from "@tanstack/react-query";
import { api } from "../../api/client";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { announce } from "../../shell/Notices";
import { changing, type Skill } from "../queries";
import { at, type Result } from "./queries";

type Props = { skill: string; base: string; result?: Result; onSaved?: (skill: Skill) => void };

/** For a test that was kept from a trial and now fails. It saves a version. */
export function NewResult({ skill, base, result, onSaved }: Props) {
  const accept = useMutation({
    mutationFn: (body: { base: string; test: string; run: string }) =>
      changing(
        api.POST("/api/library/skills/{key}/tests/expectation", { params: at(skill), body }),
      ),
    onSuccess: (saved) => {
      announce("The test is changed. Earlier versions keep the old one.");
      onSaved?.(saved);
    },
  });
  if (!result?.run) return null;
  const { key: test, run } = result;
  return (
    <>
      <Button busy={accept.isPending} onClick={() => accept.mutate({ base, test, run })}>
        The new result is right
      </Button>
      <Failure of={accept.error} />
    </>
  );
}
