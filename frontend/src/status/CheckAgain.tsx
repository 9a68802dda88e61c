import { useMutation } from "@tanstack/react-query";
import { Button } from "../controls/Button";
import { useStatus } from "./queries";

/** Busy only when pressed, and not each time that the status is refreshed by itself. */
export function CheckAgain() {
  const { refetch } = useStatus();
  const check = useMutation({ mutationFn: () => refetch() });
  return (
    <Button busy={check.isPending} onClick={() => check.mutate()}>
      Check again
    </Button>
  );
}
