import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type FormEvent, useId, useState } from "react";
import { api, body } from "../../api/client";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { TextInput } from "../../controls/TextInput";
import { useDrive } from "../../drive/queries";
import { useSecrets } from "../../tools/queries";
import type { Proposal } from "./draft";

const KINDS = {
  host: "Website",
  read: "Read a folder",
  write: "Change a folder",
  secret: "Secret",
};
const FOLDER = ["Folder of the drive", "Reports/2026"];
const PROMPTS = {
  host: ["Name of the website", "api.example.com"],
  read: FOLDER,
  write: FOLDER,
  secret: ["Name of the secret", "WEATHER_KEY"],
};

type Kind = keyof typeof KINDS;
type Props = { onAdd: (added: Proposal[]) => void };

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
  const folders = useDrive().data?.folders;
  const known = { host: [], read: folders, write: folders, secret: useSecrets().data }[kind];
  const [label, example] = PROMPTS[kind];
  const list = useId();
  const wording = useMutation({
    mutationFn: () => body(api.POST("/api/library/proposals", { body: { kind, target: typed } })),
    onSuccess(added) {
      onAdd(added);
      setTyped("");
    },
  });

  function add(event: FormEvent) {
    event.preventDefault();
    wording.mutate();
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
      <Failure of={wording.error} />
    </form>
  );
}
