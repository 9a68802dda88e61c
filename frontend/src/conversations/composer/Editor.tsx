import { ComposerPrimitive } from "@assistant-ui/react";
import { Button } from "../../controls/Button";
import { MessageBox } from "./MessageBox";

/** A message that was sent, open to be changed. */
export function Editor() {
  return (
    <div className="mb-4 w-full">
      <MessageBox input={{ "aria-label": "What you said" }}>
        <div className="flex items-center justify-end gap-2">
          <p className="flex-1 px-2.5 text-xs text-soft">The earlier version is kept.</p>
          <ComposerPrimitive.Cancel asChild>
            <Button>Cancel</Button>
          </ComposerPrimitive.Cancel>
          <ComposerPrimitive.Send asChild>
            <Button look="primary">Resend</Button>
          </ComposerPrimitive.Send>
        </div>
      </MessageBox>
    </div>
  );
}
