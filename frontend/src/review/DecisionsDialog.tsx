import { ClipboardCheck } from "lucide-react";
import { Dialog } from "../controls/Dialog";
import { Empty } from "../controls/Empty";
import { Loaded } from "../controls/Loaded";
import { closeOverlay, openOverlay } from "../shell/overlay";
import { DecisionList } from "./DecisionList";
import { useDecisions } from "./queries";

export function DecisionsButton() {
  return (
    <button type="button" className="row" onClick={() => openOverlay({ name: "decisions" })}>
      <ClipboardCheck className="text-soft" /> Decisions
    </button>
  );
}

export function DecisionsDialog() {
  return (
    <Dialog title="Decisions" onClose={closeOverlay}>
      <Loaded query={useDecisions()}>
        {(decisions) =>
          decisions.length ? (
            <>
              <p className="text-sm text-soft">
                These hold whenever the same files are read again. Undoing one leaves the reports
                that were already made as they are.
              </p>
              <DecisionList decisions={decisions} isDated />
            </>
          ) : (
            <Empty
              icon={ClipboardCheck}
              title="Nothing has been decided"
              text="What you decide in a review, and the labels that you point at, are remembered here."
            />
          )
        }
      </Loaded>
    </Dialog>
  );
}
