import { CircleAlert, FilePlus, SlidersHorizontal, Upload, Workflow } from "lucide-react";
import { IconButton } from "../../controls/Button";
import { useFirstFew } from "../../controls/useFirstFew";
import type { Picked } from "../../files/batch";
import { useDrop } from "../../files/dropping";
import { folderOf, nameOf } from "../../files/paths";
import { useFileInput } from "../../files/useFileInput";
import { groupedBy } from "../../grouping";
import { FileIcon } from "../../previews/FileIcon";
import { warnOfFailure } from "../../shell/Notices";
import { WORKFLOW_FILE } from "../../workflows/graph/check";
import { revealed } from "../files/hidden";
import { type Edits, editOf } from "./edits";
import { addWorkflow, askToAdd, upload } from "./fileActions";
import type { Fault } from "./useFaults";
import type { WorkStore } from "./work";

type Props = {
  store: WorkStore;
  paths: string[];
  edits: Edits;
  faults: Fault[];
  open: string | null;
  onOpen: (path: string | null) => void;
};

export function FileNav({ store, paths, edits, faults, open, onOpen }: Props) {
  const take = (picked: Picked[]) => upload(store, picked).catch(warnOfFailure);
  const chooser = useFileInput(take, { multiple: true });
  const { shown, more } = useFirstFew(paths, 200);
  useDrop("Drop files to add them to the skill", take);
  return (
    <nav aria-label="Parts of the skill" className="p-1.5">
      <button
        type="button"
        className="row"
        aria-current={!open && "page"}
        onClick={() => onOpen(null)}
      >
        <SlidersHorizontal className="text-soft" /> Details
      </button>
      <div className="mt-1 flex items-center pl-2.5">
        <h2 className="flex-1 text-xs font-medium text-soft">Files</h2>
        <IconButton icon={FilePlus} label="New file" onClick={() => askToAdd(store)} />
        <IconButton icon={Upload} label="Upload files" onClick={chooser.choose} />
        {chooser.input}
      </div>
      {[...groupedBy(shown, folderOf)].map(([folder, files]) => (
        <div key={folder}>
          {folder && <p className="px-2.5 pt-2 pb-0.5 text-xs text-soft">{revealed(folder)}</p>}
          {files.map((path) => (
            <button
              key={path}
              type="button"
              aria-label={revealed(path)}
              title={revealed(path)}
              aria-current={path === open && "page"}
              className="row py-1.5"
              onClick={() => onOpen(path)}
            >
              <FileIcon name={path} className="text-soft" />
              <span className="flex-1 truncate">{revealed(nameOf(path))}</span>
              {faults.some((one) => one.file === path && !one.is_advice) && (
                <CircleAlert className="text-danger" />
              )}
              {editOf(edits, path) && <span className="size-1.5 shrink-0 rounded-full bg-accent" />}
            </button>
          ))}
        </div>
      ))}
      {more}
      {!paths.includes(WORKFLOW_FILE) && (
        <button
          type="button"
          className="row mt-2 py-1.5 text-soft"
          onClick={() => addWorkflow(store).then(onOpen, warnOfFailure)}
        >
          <Workflow /> Add a workflow
        </button>
      )}
    </nav>
  );
}
