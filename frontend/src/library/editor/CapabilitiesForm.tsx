import { X } from "lucide-react";
import { useId, useState } from "react";
import type { Schemas } from "../../api/client";
import { Button, IconButton } from "../../controls/Button";
import { Switch } from "../../controls/Switch";
import { TextInput } from "../../controls/TextInput";
import { useDrive } from "../../drive/queries";
import { useSecrets } from "../../tools/queries";

type Capabilities = Schemas["Capabilities"];
type Props = { value: Capabilities; onChange: (value: Capabilities) => void };

const MOST_SUGGESTED = 500;

/** What a skill may reach besides the conversation's files. Each is off until it is switched on. */
export function CapabilitiesForm({ value, onChange }: Props) {
  const { network = [], drive = {}, secrets = [] } = value;
  const folders = useDrive().data?.folders;
  return (
    <div className="card divide-y">
      <Capability
        title="Connect to websites"
        noun="Website"
        example="api.example.com"
        tidy={hostOf}
        names={network}
        onNames={(network) => onChange({ ...value, network })}
      />
      <Capability
        title="Read folders of the drive"
        noun="Folder to read"
        example="Support/Weekly"
        known={folders}
        names={drive.read ?? []}
        onNames={(read) => onChange({ ...value, drive: { ...drive, read } })}
      />
      <Capability
        title="Add, replace and delete files on the drive"
        noun="Folder to change"
        example="Support/Reports"
        known={folders}
        names={drive.write ?? []}
        onNames={(write) => onChange({ ...value, drive: { ...drive, write } })}
      />
      <Capability
        title="Use stored passwords and keys"
        noun="Name of the secret"
        example="CRM_KEY"
        known={useSecrets().data}
        names={secrets}
        onNames={(secrets) => onChange({ ...value, secrets })}
      />
    </div>
  );
}

/** People paste a page's whole address. */
function hostOf(typed: string): string {
  return typed.replace(/^https?:\/\/([^/@]*@)?/i, "").replace(/[/?#].*/, "");
}

type CapabilityProps = {
  title: string;
  noun: string;
  example: string;
  known?: string[];
  tidy?: (typed: string) => string;
  names: string[];
  onNames: (names: string[]) => void;
};

function Capability({ title, noun, example, known, tidy, names, onNames }: CapabilityProps) {
  const list = useId();
  // A blank row is no one else's business, and what was switched off can come back.
  const [rows, setRows] = useState(names.length ? names : [""]);
  const [isOn, setOn] = useState(names.length > 0);
  function change(next: string[], on = true) {
    setRows(next.length ? next : [""]);
    setOn(on && next.length > 0);
    onNames(on ? next.map((row) => (tidy ?? String)(row.trim())).filter(Boolean) : []);
  }
  return (
    <div className="space-y-2 px-4 py-2">
      <Switch isOn={isOn} onSwitch={(on) => change(rows, on)}>
        {title}
      </Switch>
      {isOn && (
        <div className="space-y-2 pb-1.5 sm:pl-11.5">
          {rows.map((row, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a row is known only by its place.
            <div key={at} className="flex items-center gap-1">
              <TextInput
                aria-label={at ? `${noun} ${at + 1}` : noun}
                placeholder={`Such as ${example}`}
                list={list}
                value={row}
                onText={(text) => change(rows.with(at, text))}
              />
              <IconButton
                icon={X}
                label={`Remove ${row || "this line"}`}
                onClick={() => change(rows.toSpliced(at, 1))}
              />
            </div>
          ))}
          <Button look="quiet" onClick={() => setRows([...rows, ""])}>
            Add another
          </Button>
          <datalist id={list}>
            {known?.slice(0, MOST_SUGGESTED).map((one) => (
              <option key={one} value={one} />
            ))}
          </datalist>
        </div>
      )}
    </div>
  );
}
