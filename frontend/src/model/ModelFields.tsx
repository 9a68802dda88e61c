import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { Field } from "../controls/Field";
import { LOCAL_PRESETS } from "./hosts";
import type { ModelDraft } from "./useModelDraft";

type Props = { draft: ModelDraft };

export function AddressField({ draft }: Props) {
  return (
    <Field label="Address" hint="Any OpenAI-compatible server will do.">
      {(labelled) => (
        <>
          <input
            {...labelled}
            {...bound(draft, "url")}
            inputMode="url"
            placeholder={LOCAL_PRESETS.Ollama}
          />
          <div className="flex flex-wrap gap-1.5">
            {Object.entries(LOCAL_PRESETS).map(([name, url]) => (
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
  const whenEmpty = draft.host === "local" ? "Most local servers need none" : "Paste your key";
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

function bound(draft: ModelDraft, field: "url" | "key" | "name") {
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
