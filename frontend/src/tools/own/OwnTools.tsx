import { Plus, Wrench } from "lucide-react";
import type { Schemas } from "../../api/client";
import { Button } from "../../controls/Button";
import { Empty } from "../../controls/Empty";
import { Loaded } from "../../controls/Loaded";
import { Introduction } from "../Introduction";
import { useAdded } from "../queries";
import { AddedCard } from "./AddedCard";
import { EndpointForm } from "./EndpointForm";
import { openDraft, useDraft } from "./editing";
import { ModuleForm } from "./ModuleForm";

const ABOUT = "Give chats and workflows a Python function of your own, or another system’s API.";

export function OwnTools() {
  const draft = useDraft();
  return (
    <Loaded query={useAdded()}>
      {(list) => {
        const taken = list.added.filter(({ file }) => !file).map(({ name }) => name);
        if (draft?.kind === "python") return <ModuleForm draft={draft} taken={taken} />;
        return draft ? <EndpointForm draft={draft} taken={taken} /> : <Listing {...list} />;
      }}
    </Loaded>
  );
}

function Listing({ added, folder }: Schemas["AddedList"]) {
  const add = (
    <div className="flex flex-wrap justify-center gap-2">
      <Button look="primary" onClick={() => openDraft("python")}>
        <Plus /> Add a Python function
      </Button>
      <Button onClick={() => openDraft("http")}>
        <Plus /> Add an HTTP endpoint
      </Button>
    </div>
  );
  return (
    <>
      {added.length ? (
        <>
          <Introduction text={ABOUT}>{add}</Introduction>
          <ul className="space-y-3">
            {added.map((one) => (
              <AddedCard key={one.file ?? one.name} added={one} />
            ))}
          </ul>
        </>
      ) : (
        <Empty icon={Wrench} title="No tools of your own yet" text={ABOUT}>
          {add}
        </Empty>
      )}
      {folder && (
        <p className="text-center text-xs/5 text-soft">
          Files that are put in <code>{folder}</code> appear here too.
        </p>
      )}
    </>
  );
}
