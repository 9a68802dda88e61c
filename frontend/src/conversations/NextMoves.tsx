import { useAui, useAuiState } from "@assistant-ui/react";
import { RotateCw } from "lucide-react";
import { Button } from "../controls/Button";
import { FilesButton } from "../files/FilesButton";
import type { Turn } from "./turns";
import { useCanStartRun } from "./useChatRuntime";

/** After a run that failed or needs review: mend the files, then make the same request. */
export function NextMoves() {
  const aui = useAui();
  const asked = useAuiState(({ thread }) => thread.messages.at(-2)?.metadata.custom.turn as Turn);
  return (
    <>
      <Button disabled={!useCanStartRun()} onClick={() => aui.thread.append(asked.text)}>
        <RotateCw /> Run again
      </Button>
      <FilesButton />
    </>
  );
}
