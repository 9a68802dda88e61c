import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { Field } from "../controls/Field";
import { ADDRESSES, needsKey } from "./hosts";
import type { ModelDraft } from "./useModelDraft";

type Props = { draft: ModelDraft };

export function AddressField({ draft }: Props) {
  const { hint, example, presets = {} } = ADDRESSES[draft.host] ?? {};
  return (
    <Field label="Address" hint={hint}>
      {(labelled) => (
        <>
          <input {...labelled} {...bound(draft, "url")} inputMode="url" placeholder={example} />
          <div className="flex flex-wrap gap-1.5 empty:hidden">
            {Object.entries(presets).map(([name, url]) => (
              <Pill
                key={name}
                text={name}
                isChosen={url === draft.url}
                onClick={() => draft.edit({ url })}
              />
            ))}
          </div>
        </>
      )}
    </Field>
  );
}

export function KeyField({ draft }: Props) {
  const whenEmpty = needsKey(draft.host) ? "Paste your key" : "Most local servers need none";
  return (
    <Field label="Key" hint="Keys in the environment, such as OPENAI_API_KEY, are not read.">
      {(labelled) => (
        <input
          {...labelled}
          {...bound(draft, "key")}
          type="password"
          placeholder={draft.keepsKey ? "Saved. Leave this empty to keep it" : whenEmpty}
        />
      )}
    </Field>
  );
}

export function NameField({ draft }: Props) {
  const { names } = draft;
  if (draft.host === "azure") {
    return (
      <Field label="Deployment" hint="The name that you gave the model in Azure.">
        {(labelled) => <input {...labelled} {...bound(draft, "name")} />}
      </Field>
    );
  }
  return (
    <Field label="Model">
      {(labelled) => (
        <>
          <div className="flex items-center gap-2">
            <input
              {...labelled}
              {...bound(draft, "name")}
              placeholder="Type a name, or list them"
            />
            <Button
              disabled={!draft.canConnect}
              busy={names.isPending}
              onClick={() => names.mutate()}
            >
              List models
            </Button>
          </div>
          <div className="flex max-h-32 flex-wrap gap-1.5 overflow-y-auto text-sm text-soft empty:hidden">
            {names.data?.map((name) => (
              <Pill
                key={name}
                text={name}
                isChosen={name === draft.name}
                onClick={() => draft.edit({ name })}
              />
            ))}
            {names.data?.length === 0 && "It lists no models. Load one there, or type its name."}
          </div>
          <Failure of={names.error} />
        </>
      )}
    </Field>
  );
}

export function ContextField({ draft }: Props) {
  const hint =
    draft.host === "ollama"
      ? "How many tokens it reads at once. More takes more memory."
      : "How many tokens it reads at once. You may leave this empty.";
  return (
    <Field label="Context size" hint={hint}>
      {(labelled) => (
        <input
          {...labelled}
          {...bound(draft, "context")}
          type="number"
          min={1024}
          placeholder={draft.host === "ollama" ? "32768" : undefined}
        />
      )}
    </Field>
  );
}

function bound(draft: ModelDraft, field: "url" | "key" | "name" | "context") {
  return {
    className: "input",
    autoComplete: "off",
    autoCapitalize: "off",
    spellCheck: false,
    value: draft[field],
    onChange: (event: { target: { value: string } }) => draft.edit({ [field]: event.target.value }),
  };
}

function Pill({ text, isChosen, onClick }: { text: string; isChosen: boolean; onClick(): void }) {
  return (
    <button
      type="button"
      aria-pressed={isChosen}
      onClick={onClick}
      className="rounded-full border px-3 py-1 text-[0.8125rem] text-ink -outline-offset-2 hover:bg-ink/5 aria-pressed:border-accent aria-pressed:bg-accent/10"
    >
      {text}
    </button>
  );
}
