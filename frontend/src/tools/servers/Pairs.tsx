import { Plus, X } from "lucide-react";
import { Button, IconButton } from "../../controls/Button";
import { TextInput } from "../../controls/TextInput";
import type { Kind, Pair } from "./changes";

type Props = { kind: Kind; pairs: Pair[]; onChange: (pairs: Pair[]) => void };

const WORDS = {
  address: { noun: "Header", name: "Authorization", value: "Bearer, a space, and the key" },
  command: { noun: "Variable", name: "API_KEY", value: "Its value" },
};

/** A server's headers or variables. */
export function Pairs({ kind, pairs, onChange }: Props) {
  const words = WORDS[kind];
  const noun = words.noun.toLowerCase();
  const edit = (id: number, change: Partial<Pair>) =>
    onChange(pairs.map((pair) => (pair.id === id ? { ...pair, ...change } : pair)));
  const next = { id: (pairs.at(-1)?.id ?? 0) + 1, name: "", value: "", isStored: false };
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="text-sm font-medium">{words.noun}s</legend>
      {pairs.map(({ id, name, value, isStored }) => (
        <div
          key={id}
          className="grid grid-cols-[1fr_auto] items-center gap-1.5 max-sm:pb-1.5 max-sm:*:first:col-span-2 sm:grid-cols-[2fr_3fr_auto]"
        >
          <TextInput
            aria-label={`${words.noun} name`}
            value={name}
            readOnly={isStored}
            onText={(name) => edit(id, { name })}
            placeholder={words.name}
          />
          <TextInput
            aria-label={`${words.noun} value`}
            type="password"
            value={value}
            onText={(value) => edit(id, { value })}
            placeholder={isStored ? "Saved. Type to replace" : words.value}
          />
          <IconButton
            icon={X}
            label={`Remove this ${noun}`}
            onClick={() => onChange(pairs.filter((pair) => pair.id !== id))}
          />
        </div>
      ))}
      <Button onClick={() => onChange([...pairs, next])}>
        <Plus /> Add a {noun}
      </Button>
      <p className="text-xs/5 text-soft">
        For a key, if it needs one. Values are stored encrypted and never shown again. To use one of
        your secrets, write {"$"}
        {"{NAME}"}.
      </p>
    </fieldset>
  );
}
