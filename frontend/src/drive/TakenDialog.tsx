import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { closeOverlay } from "../shell/overlay";
import type { IfTaken } from "./changes";

export type Clash = { text: string; choose: (choice: IfTaken) => unknown; skip?: () => unknown };

export function TakenDialog({ text, choose, skip }: Clash) {
  const closingFor = (act: () => unknown) => () => {
    closeOverlay();
    act();
  };
  return (
    <Dialog title="Replace, or keep both?" onClose={closeOverlay}>
      <p className="text-sm/6">{text}</p>
      <p className="text-sm/6 text-soft">
        A file that is replaced goes to the bin. If you keep both, the new one is numbered.
      </p>
      <div className="flex flex-wrap justify-end gap-2">
        {skip ? (
          <Button onClick={closingFor(skip)}>Skip these</Button>
        ) : (
          <Button onClick={closeOverlay}>Cancel</Button>
        )}
        <Button onClick={closingFor(() => choose("keep_both"))}>Keep both</Button>
        <Button look="primary" onClick={closingFor(() => choose("replace"))}>
          Replace
        </Button>
      </div>
    </Dialog>
  );
}
