import { useMutation } from "@tanstack/react-query";
import { ArrowLeft, Play } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { useStore } from "zustand";
import { Button, buttonClass } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { Header } from "../../shell/Header";
import { links } from "../../shell/route";
import type { Skill } from "../queries";
import { PublishButton } from "../skill/PublishButton";
import { ConflictDialog } from "./ConflictDialog";
import { Files } from "./Files";
import { keep } from "./keeping";
import { SaveBar } from "./SaveBar";
import { save } from "./saving";
import { TestPane } from "./TestPane";
import { WhereItGoes } from "./WhereItGoes";
import { isUnsaved, startOver, type WorkStore } from "./work";

type Props = { store: WorkStore; skillKey: string; latest?: Skill };

export function Editor({ store, skillKey, latest }: Props) {
  const base = useStore(store, (work) => work.base);
  const hasChanges = useStore(store, isUnsaved);
  const [isTesting, setTesting] = useState(false);
  const saving = useMutation({ mutationFn: () => save(store, skillKey) });
  const merge = saving.data;
  const saveNow = () => void (saving.isPending || merge || saving.mutate());
  useSaveKey(saveNow);
  useEffect(() => keep(store, skillKey), [store, skillKey]);

  // Publishing, and keeping a run as a test, each add a version.
  const isBehind = latest && (latest.imported?.number ?? 0) > (base.imported?.number ?? 0);
  useEffect(() => {
    if (isBehind && !hasChanges) startOver(store, latest);
  }, [store, latest, isBehind, hasChanges]);

  function toggleTest() {
    if (isTesting || saving.isPending) setTesting(!isTesting);
    else saving.mutate(undefined, { onSettled: () => setTesting(true) });
  }

  return (
    <>
      <Header title={base.title}>
        <a href={links.skill(skillKey)} title="Back to the skill" className={buttonClass("quiet")}>
          <ArrowLeft /> <span className="max-sm:sr-only">Back to the skill</span>
        </a>
        <Button aria-expanded={isTesting} onClick={toggleTest}>
          {isTesting ? (
            "Close the test"
          ) : (
            <>
              <Play /> Test
            </>
          )}
        </Button>
        <PublishButton skill={base} disabled={hasChanges} />
      </Header>
      <WhereItGoes skill={base} />
      <div className="flex min-h-0 flex-1 border-t">
        <div
          className={`flex min-w-0 flex-1 ${isTesting ? "group-data-beside/main:hidden max-lg:hidden" : ""}`}
        >
          <Files store={store} />
        </div>
        {isTesting && (
          <div className="flex min-w-0 flex-1 flex-col pt-1 lg:max-w-xl lg:border-l">
            {hasChanges && !saving.isPending && (
              <p className="px-4 pt-2 text-xs/5 font-medium text-caution">
                Save to test your latest changes.
              </p>
            )}
            <TestPane skill={base.key} version={base.imported?.number} />
          </div>
        )}
      </div>
      <div className="shrink-0 px-4 pb-3 empty:hidden">
        <Failure of={saving.error} />
      </div>
      <SaveBar
        store={store}
        isSaving={saving.isPending}
        onSave={saveNow}
        onDiscard={saving.reset}
      />
      {merge && (
        <ConflictDialog
          base={base}
          merge={merge}
          onClose={saving.reset}
          onSettle={(files) => {
            startOver(store, merge.theirs, files);
            saving.mutate();
          }}
        />
      )}
    </>
  );
}

function useSaveKey(onSave: () => void) {
  const press = useEffectEvent((event: KeyboardEvent) => {
    if (event.key?.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey) || event.altKey)
      return;
    event.preventDefault();
    onSave();
  });
  useEffect(() => {
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}
