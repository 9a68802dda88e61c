import { Plus, X } from "lucide-react";
import { Button, IconButton } from "../../../controls/Button";
import { TextInput } from "../../../controls/TextInput";
import { entriesOf, type Setting } from "./settings";

type Props = { setting: Setting; onValue: (entries: string[]) => void };

/** Each entry is a name, and after a colon perhaps one of the setting's choices. */
export function FurtherList({ setting, onValue }: Props) {
  const { label, choices = [], most = 0 } = setting;
  const entries = entriesOf(setting);
  const put = (at: number, name: string, choice?: string) =>
    onValue(entries.with(at, choice ? `${name}: ${choice}` : name));
  return (
    <>
      {entries.map((entry, at) => {
        const choice = choices.find((one) => entry.endsWith(`: ${one}`));
        const name = choice ? entry.slice(0, entry.lastIndexOf(": ")) : entry;
        const called = `${label} ${at + 1}`;
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a row is known only by its place.
          <div key={at} className="grid grid-cols-[1fr_auto_auto] items-center gap-1.5">
            <TextInput
              aria-label={called}
              autoFocus={!entry}
              value={name}
              onText={(text) => put(at, text, choice)}
            />
            <select
              aria-label={`Kind of ${called.toLowerCase()}`}
              className="input"
              value={choice ?? ""}
              onChange={({ target }) => put(at, name, target.value)}
            >
              <option value="">{setting.no_choice}</option>
              {choices.map((one) => (
                <option key={one}>{one}</option>
              ))}
            </select>
            <IconButton
              icon={X}
              label={`Remove ${called.toLowerCase()}`}
              onClick={() => onValue(entries.toSpliced(at, 1))}
            />
          </div>
        );
      })}
      <Button disabled={entries.length >= most} onClick={() => onValue([...entries, ""])}>
        <Plus /> Add one
      </Button>
    </>
  );
}
