import { useEffect, useState } from "react";
import { warnOfFailure } from "../shell/Notices";
import { links, settleOn, useRoute } from "../shell/route";
import { showMessage } from "./queries";

/** The message that a search led to. It may lie on another branch, which is then shown. */
export function useFound(): string | undefined {
  const [{ conversation, message }] = useState(useRoute.getState);
  useEffect(() => {
    if (!conversation || !message) return;
    // Or a reload would undo a later move to another branch.
    settleOn(links.conversation(conversation));
    showMessage(conversation, message).catch(warnOfFailure);
  }, [conversation, message]);
  return message;
}
