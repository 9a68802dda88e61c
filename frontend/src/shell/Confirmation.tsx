import { useMutation } from "@tanstack/react-query";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { closeOverlay, type Removal } from "./overlay";

export function Confirmation({ verb = "Remove", what, consequence, remove }: Removal) {
  const removing = useMutation({ mutationFn: remove });
  return (
    <Dialog title={`${verb} ${what}?`} onClose={closeOverlay}>
      <p className="text-sm/6 text-soft">{consequence}</p>
      <Failure of={removing.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={closeOverlay}>Keep it</Button>
        <Button
          look="primary"
          busy={removing.isPending}
          onClick={() => removing.mutate(undefined, { onSuccess: closeOverlay })}
        >
          {verb}
        </Button>
      </div>
    </Dialog>
  );
}
