import { Plus } from "lucide-react";
import { type FormEvent, useId, useState } from "react";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { TextInput } from "../../controls/TextInput";
import { useDrive } from "../../drive/queries";
import { useSecrets } from "../../tools/queries";
import { byHand, KINDS, type Kind } from "./byHand";
import type { Proposal } from "./draft";

const FOLDER = ["Folder of the drive", "Reports/2026"];
const PROMPTS = {
  host: ["Name of the website", "api.example.com"],
  read: FOLDER,
  write: FOLDER,
  secret: ["Name of the secret", "WEATHER_KEY"],
};

type Props = { onAdd: (proposal: Proposal) => void };

export function AddGrant({ onAdd }: Props) {
  const [isOpen, setOpen] = useState(false);
  if (isOpen) return <Form onAdd={onAdd} />;
  return (
    <Button onClick={() => setOpen(true)}>
      <Plus /> Allow a website, folder or secret
    </Button>
  );
}

function Form({ onAdd }: Props) {
  const [kind, setKind] = useState<Kind>("host");
  const [typed, setTyped] = useState("");
  const [fault, setFault] = useState<Error | null>(null);
  const folders = useDrive().data?.folders;
  const known = { host: [], read: folders, write: folders, secret: useSecrets().data }[kind];
  const [label, example] = PROMPTS[kind];
  const list = useId();

  function add(event: FormEvent) {
    event.preventDefault();
    try {
      onAdd(byHand(kind, typed));
      setTyped("");
      setFault(null);
    } catch (error) {
      setFault(error as Error);
    }
  }

  return (
    <form onSubmit={add} className="space-y-2">
      <div className="grid grid-cols-[1fr_auto] items-center gap-2 sm:grid-cols-[11rem_1fr_auto]">
        <select
          aria-label="What to allow"
          value={kind}
          onChange={({ target }) => setKind(target.value as Kind)}
          className="input max-sm:col-span-2"
        >
          {Object.entries(KINDS).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
        <TextInput
          autoFocus
          aria-label={label}
          placeholder={`${label}, such as ${example}`}
          list={list}
          value={typed}
          onText={setTyped}
        />
        <Button type="submit" disabled={!typed.trim()}>
          Add
        </Button>
      </div>
      <datalist id={list}>
        {known?.slice(0, 500).map((one) => (
          <option key={one} value={one} />
        ))}
      </datalist>
      <Failure of={fault} />
    </form>
  );
}
