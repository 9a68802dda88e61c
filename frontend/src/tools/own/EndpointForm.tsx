import { api } from "../../api/client";
import { Choices } from "../../controls/Choices";
import { Field } from "../../controls/Field";
import { TextInput } from "../../controls/TextInput";
import { ArgumentsForm, TYPES } from "../../library/editor/ArgumentsForm";
import { changing } from "../queries";
import { Pairs } from "../servers/Pairs";
import { DraftForm } from "./DraftForm";
import { named, useDraft } from "./editing";
import { type EndpointDraft, endpointOf, hasBody } from "./endpoints";

const METHODS = { GET: "GET", POST: "POST", PUT: "PUT", PATCH: "PATCH", DELETE: "DELETE" };
const RESULTS = Object.entries(TYPES).filter(([type]) => type !== "file");

type Plain = EndpointDraft["plain"];

export function EndpointForm({ draft, taken }: { draft: EndpointDraft; taken: string[] }) {
  const { saved, plain } = draft;
  const name = draft.name.trim();
  const edit = (change: Partial<EndpointDraft>) => useDraft.setState({ ...draft, ...change });
  const set = (change: Partial<Plain>) => edit({ plain: { ...plain, ...change } });
  const text = (key: "url" | "description", label: string, hint: string, example: string) => (
    <Field label={label} hint={hint}>
      {(labelled) => (
        <TextInput
          {...labelled}
          value={plain[key] ?? ""}
          onText={(typed) => set({ [key]: typed })}
          placeholder={example}
        />
      )}
    </Field>
  );

  async function save() {
    if (!saved && taken.includes(name)) {
      throw new Error(`There is already a tool called ${name}. Choose another name.`);
    }
    const body = endpointOf(draft);
    return changing(api.PUT("/api/added-tools/http/{name}", { ...named(name), body }));
  }

  return (
    <DraftForm
      title={saved ? `Edit ${saved}` : "Add an HTTP endpoint"}
      verb="Save"
      isReady={Boolean(name && plain.url.trim())}
      save={save}
    >
      {!saved && (
        <Field label="Name" hint="What workflows call it. Use letters, digits and underscores.">
          {(labelled) => (
            <TextInput
              {...labelled}
              autoFocus
              value={draft.name}
              onText={(typed) => edit({ name: typed.replaceAll(" ", "_") })}
              placeholder="order_status"
            />
          )}
        </Field>
      )}
      {text("description", "What it does", "A model chooses it by this.", "Looks up an order.")}
      <Choices
        label="Method"
        names={METHODS}
        chosen={plain.method ?? "GET"}
        onChoose={(method) => set({ method })}
      />
      {text(
        "url",
        "Address",
        `Put an argument’s name in braces where it belongs. Any other is sent in the ${hasBody(draft) && plain.method !== "DELETE" ? "body" : "query"}.`,
        "https://shop.example.com/orders/{number}",
      )}
      <fieldset className="min-w-0 space-y-2">
        <legend className="text-sm font-medium">Arguments</legend>
        <ArgumentsForm value={draft.rows} onChange={(rows) => edit({ rows })} />
      </fieldset>
      {hasBody(draft) && (
        <Field label="Body" hint="Only if it needs a shape of its own. It is sent as JSON.">
          {(labelled) => (
            <textarea
              {...labelled}
              className="input font-mono"
              rows={4}
              spellCheck={false}
              value={draft.body}
              onChange={({ target }) => edit({ body: target.value })}
              placeholder={'{"order": {"number": "{number}"}}'}
            />
          )}
        </Field>
      )}
      <Pairs kind="address" pairs={draft.headers} onChange={(headers) => edit({ headers })} />
      <Answer plain={plain} set={set} />
    </DraftForm>
  );
}

function Answer({ plain, set }: { plain: Plain; set: (change: Partial<Plain>) => void }) {
  const { result, timeout } = plain;
  return (
    <div className="grid gap-4 @md:grid-cols-2">
      <Field label="It answers with" hint="Any other answer is an error.">
        {(labelled) => (
          <select
            {...labelled}
            className="input"
            value={typeof result === "string" ? result : result ? "object" : ""}
            onChange={({ target }) => set({ result: (target.value || null) as Plain["result"] })}
          >
            <option value="">Anything</option>
            {RESULTS.map(([type, words]) => (
              <option key={type} value={type}>
                {words}
              </option>
            ))}
          </select>
        )}
      </Field>
      <Field label="Seconds to wait">
        {(labelled) => (
          <TextInput
            {...labelled}
            type="number"
            step="any"
            min={0}
            max={300}
            defaultValue={timeout}
            onText={(typed) => set({ timeout: typed ? Number(typed) : undefined })}
            placeholder="30"
          />
        )}
      </Field>
    </div>
  );
}
