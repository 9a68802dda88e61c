import { FileCheck2 } from "lucide-react";
import { useEffect } from "react";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { Waiting } from "../../controls/Spinner";
import { chosenFiles } from "../../files/picking";
import { useFileInput } from "../../files/useFileInput";
import { Header } from "../../shell/Header";
import { check, useCheck } from "./check";
import { Verdict } from "./Verdict";

/** A file that is dropped anywhere in the window comes here through `DropZone`. */
export function CheckView() {
  const latest = useCheck();
  const { choose, input } = useFileInput(check, {});
  usePasted();
  return (
    <>
      <Header title="Check a file" />
      <div className="flex-1 overflow-y-auto px-4">
        <div className="mx-auto max-w-2xl space-y-4 pt-1 pb-6">
          <div className="grid justify-items-center gap-2.5 rounded-2xl border-2 border-dashed p-6 text-center">
            {!latest && (
              <FileCheck2 className="box-content size-6 rounded-2xl bg-accent/10 p-3.5 text-accent" />
            )}
            <h2 className="text-lg font-semibold">Drop a file that Dabhand made</h2>
            {!latest && (
              <p className="max-w-sm text-sm/6 text-soft">
                See whether its figures are still as they were handed over. It can be a Word file, a
                workbook, a deck, a PDF or a CSV file, and may have been edited or saved again.
              </p>
            )}
            <Button look={latest ? "plain" : "primary"} onClick={choose}>
              Choose a file
            </Button>
            {input}
          </div>
          <p className="text-center text-sm/6 text-soft">
            A trace proves where a number came from. It does not prove that the source is right, or
            that the formula is the right one.
          </p>
          <div aria-live="polite">
            {latest && !latest.verdict && !latest.error && (
              <Waiting>{`Checking ${latest.name}…`}</Waiting>
            )}
            <Failure of={latest?.error ?? null} />
            {latest?.verdict && <Verdict name={latest.name} verdict={latest.verdict} />}
          </div>
        </div>
      </div>
    </>
  );
}

function usePasted() {
  useEffect(() => {
    function take({ clipboardData }: ClipboardEvent) {
      if (clipboardData?.files.length) void check(chosenFiles(clipboardData.files));
    }
    addEventListener("paste", take);
    return () => removeEventListener("paste", take);
  }, []);
}
