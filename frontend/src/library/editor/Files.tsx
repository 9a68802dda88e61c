import { Download, PanelLeft, Pencil, Trash2 } from "lucide-react";
import { useMemo, useState } from "react";
import { useStore } from "zustand";
import { Button, IconButton } from "../../controls/Button";
import { warnOfFailure } from "../../shell/Notices";
import { WORKFLOW_FILE } from "../../workflows/graph/check";
import { revealed } from "../files/hidden";
import { Details } from "./Details";
import { isInstructions, pathsOf } from "./edits";
import { Faults } from "./Faults";
import { FileNav } from "./FileNav";
import { FilePane } from "./FilePane";
import { askToDelete, askToRename, download } from "./fileActions";
import type { Spot } from "./marks";
import { useFaults } from "./useFaults";
import { applyForm, type WorkStore } from "./work";

/** The list of files, the one that is open or else the form, and what is wrong with any. */
export function Files({ store }: { store: WorkStore }) {
  const { base, files, open: wanted, round } = useStore(store);
  const paths = useMemo(() => pathsOf(base, files), [base, files]);
  const open = wanted && paths.includes(wanted) ? wanted : null;
  const checked = useFaults(base, files);
  const [goTo, setGoTo] = useState<Spot>();
  const [prefersGraph, setPrefersGraph] = useState(false);
  const [isListed, setListed] = useState(false);

  function show(path: string | null, spot?: Spot) {
    store.setState({ open: path });
    setGoTo(spot && { ...spot });
    setPrefersGraph(false);
    setListed(false);
    applyForm(store).catch(warnOfFailure);
  }

  return (
    <div data-keeps-focus className="@container flex min-h-0 min-w-0 flex-1 flex-col">
      <div className="relative flex min-h-0 flex-1">
        <div
          className={`w-52 shrink-0 overflow-y-auto border-r bg-page @max-2xl:absolute @max-2xl:top-11 @max-2xl:bottom-0 @max-2xl:z-10 @max-2xl:w-64 @max-2xl:shadow-lg ${isListed ? "" : "@max-2xl:hidden"}`}
        >
          <FileNav
            {...{ store, paths, open }}
            edits={files}
            faults={checked.faults}
            onOpen={show}
          />
        </div>
        <div className="flex min-w-0 flex-1 flex-col">
          <div className="flex h-11 shrink-0 items-center border-b px-1.5">
            <div className="@2xl:hidden">
              <IconButton
                icon={PanelLeft}
                label="Files"
                aria-expanded={isListed}
                onClick={() => setListed(!isListed)}
              />
            </div>
            <h2 className="flex-1 truncate px-2.5 text-sm font-medium">
              {open ? revealed(open) : "Details"}
            </h2>
            {open === WORKFLOW_FILE && (
              <div className="@4xl:hidden">
                <Button look="quiet" onClick={() => setPrefersGraph(!prefersGraph)}>
                  {prefersGraph ? "Text" : "Graph"}
                </Button>
              </div>
            )}
            {open && <Actions store={store} path={open} />}
          </div>
          {open ? (
            <FilePane
              key={open}
              {...{ store, goTo, prefersGraph }}
              path={open}
              faults={checked.faults}
              onLine={(line) => show(open, { line })}
            />
          ) : (
            <Details key={round} store={store} paths={paths} />
          )}
        </div>
      </div>
      <Faults {...checked} onOpen={(fault) => show(fault.file, fault)} />
    </div>
  );
}

function Actions({ store, path }: { store: WorkStore; path: string }) {
  return (
    <>
      <IconButton
        icon={Download}
        label="Download this file"
        onClick={() => download(store, path).catch(warnOfFailure)}
      />
      {!isInstructions(path) && (
        <>
          <IconButton
            icon={Pencil}
            label="Rename this file"
            onClick={() => askToRename(store, path)}
          />
          <IconButton
            icon={Trash2}
            label="Delete this file"
            onClick={() => askToDelete(store, path)}
          />
        </>
      )}
    </>
  );
}
