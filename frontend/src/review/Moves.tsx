import { Check, FileUp, FileX } from "lucide-react";
import { Button } from "../controls/Button";
import { useFileInput } from "../files/useFileInput";
import type { Case, CaseFile } from "./queries";
import type { Sitting } from "./useSitting";

type Props = { shown: Case; file?: CaseFile; sitting: Sitting };

/** What can be done with the whole file in view, or with a gap. */
export function Moves({ shown, file, sitting }: Props) {
  const name = file?.name ?? shown.name;
  const chooser = useFileInput(([picked]) => picked && sitting.supply(name, picked.file), {});
  const isOneOfMany = shown.files.length > 1;
  return (
    <div className="space-y-2 border-t pt-4">
      {isOneOfMany && <p className="text-xs text-soft">{name}</p>}
      <div className="flex flex-wrap gap-2">
        {shown.actions.includes("accept") && (
          <Button onClick={() => sitting.decide({ action: "accept", file: name })}>
            <Check /> {file ? "Accept as it is" : "Go on without it"}
          </Button>
        )}
        {shown.actions.includes("leave_out") && (
          <Button onClick={() => sitting.decide({ action: "leave_out", file: name })}>
            <FileX /> Leave out
          </Button>
        )}
        <Button onClick={chooser.choose}>
          <FileUp /> {file ? "Replace" : "Add the file"}
        </Button>
        {chooser.input}
      </div>
    </div>
  );
}
