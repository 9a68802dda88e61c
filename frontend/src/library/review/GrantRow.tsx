import { useId } from "react";
import { Badge } from "../../controls/Badge";
import { Field } from "../../controls/Field";
import { TextInput } from "../../controls/TextInput";
import { useSecrets } from "../../tools/queries";
import { revealed } from "../files/hidden";
import { type Draft, isTicked, type Proposal, ticking } from "./draft";

type Drafting = { draft: Draft; onChange: (draft: Draft) => void };
type Props = Drafting & { proposal: Proposal; hadBefore: boolean };

export function GrantRow({ proposal, hadBefore, draft, onChange }: Props) {
  const { kind, target, words, reasons, caution } = proposal;
  const isOn = isTicked(proposal, draft);
  const id = useId();
  // Asked for before the tick, so that the next Tab finds the field.
  const stored = useSecrets().data;
  return (
    <li className="text-sm">
      <label className="flex cursor-pointer gap-3 px-4 py-3">
        <input
          type="checkbox"
          aria-label={words}
          aria-describedby={id}
          checked={isOn}
          onChange={(event) => onChange(ticking(draft, [proposal], event.target.checked))}
          className="mt-0.5 size-4 shrink-0"
        />
        <span className="min-w-0 space-y-0.5">
          <span className="flex flex-wrap items-center gap-x-2 gap-y-1 font-medium">
            {revealed(words)} {hadBefore && <Badge tone="quiet">Allowed before</Badge>}
          </span>
          <span id={id} className="block space-y-0.5">
            <span className="block text-soft">{revealed(reasons.join(" "))}</span>
            {caution && <span className="block text-caution">{caution}</span>}
          </span>
        </span>
      </label>
      {kind === "secret" && isOn && stored && (
        <SecretValue
          name={target}
          isStored={stored.includes(target)}
          draft={draft}
          onChange={onChange}
        />
      )}
    </li>
  );
}

type ValueProps = Drafting & { name: string; isStored: boolean };

function SecretValue({ name, isStored, draft, onChange }: ValueProps) {
  return (
    <div className="pr-4 pb-3 pl-11">
      {isStored ? (
        <p className="text-soft">It gets the value that is stored under Tools.</p>
      ) : (
        <Field
          label={`Value of ${name}`}
          hint="It cannot run without one. The value is stored encrypted, and never shown again."
        >
          {(labelled) => (
            <TextInput
              {...labelled}
              type="password"
              placeholder="Paste the key or password"
              value={draft.values[name] ?? ""}
              onText={(value) => onChange({ ...draft, values: { ...draft.values, [name]: value } })}
            />
          )}
        </Field>
      )}
    </div>
  );
}
