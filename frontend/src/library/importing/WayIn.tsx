import { FileArchive, FolderOpen, PackagePlus } from "lucide-react";
import { useState } from "react";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { Waiting } from "../../controls/Spinner";
import { TextInput } from "../../controls/TextInput";
import { useFileInput } from "../../files/useFileInput";
import { links } from "../../shell/route";
import { abandon, importAddress, importFiles, useImport } from "./flow";
import { Taking } from "./Taking";

export function WayIn() {
  const now = useImport();
  const files = useFileInput(importFiles, { multiple: true });
  const folder = useFileInput(importFiles, { webkitdirectory: "" });
  const [address, setAddress] = useState("");
  return (
    <section
      aria-label="Add a skill"
      className="space-y-4 rounded-2xl border border-dashed border-accent/50 bg-accent/4 p-4 sm:p-5"
    >
      <div className="flex items-start gap-4">
        <PackagePlus className="box-content size-5 rounded-xl bg-accent/10 p-2.5 text-accent max-sm:hidden" />
        <div className="space-y-0.5">
          <h2 className="font-semibold">Teach Dabhand something new</h2>
          <p className="text-sm/6 text-soft">
            Found a skill online? Drop its zip or folder anywhere on this page, or paste its link.
            You see what it can do before Dabhand uses it.
          </p>
        </div>
      </div>
      <div className="flex flex-wrap items-center gap-2">
        <form
          onSubmit={(event) => {
            event.preventDefault();
            void importAddress(address.trim());
          }}
          className="flex flex-[999] basis-80 items-center gap-2"
        >
          <TextInput
            aria-label="Link to a skill"
            placeholder="Link, owner/repo or npx skills add …"
            value={address}
            onText={setAddress}
          />
          <Button type="submit" look="primary" disabled={!address.trim()}>
            Fetch
          </Button>
        </form>
        <div className="grid flex-auto grid-cols-[auto_auto] gap-2">
          <Button onClick={files.choose}>
            <FileArchive /> Choose files
          </Button>
          <Button onClick={folder.choose}>
            <FolderOpen /> Choose a folder
          </Button>
        </div>
        {files.input}
        {folder.input}
      </div>
      {now.stage === "idle" && <Failure of={now.error ?? null} />}
      {now.stage === "opening" && (
        <div className="flex items-center justify-between">
          <Waiting>{now.what}</Waiting>
          <Button look="quiet" onClick={abandon}>
            Cancel
          </Button>
        </div>
      )}
      {now.stage === "picking" && (
        <Unfinished action="Carry on">
          An import is waiting for you to choose its skills.
        </Unfinished>
      )}
      {now.stage === "taken" && now.refused.length > 0 && (
        <Unfinished action="See why">Part of the last import was refused.</Unfinished>
      )}
      {now.stage === "taking" && <Taking {...now} />}
    </section>
  );
}

function Unfinished({ action, children }: { action: string; children: string }) {
  return (
    <p className="text-sm">
      {children}{" "}
      <a href={links.importing} className="link">
        {action}
      </a>
    </p>
  );
}
