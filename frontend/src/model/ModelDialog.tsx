import { useState } from "react";
import type { Schemas } from "../api/client";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { Loaded } from "../controls/Loaded";
import { closeOverlay } from "../shell/overlay";
import { HOSTS, type Host, hostOf } from "./hosts";
import { ModelForm } from "./ModelForm";
import { useModel } from "./queries";

type Saved = { saved: Schemas["ModelState"] };

export function ModelDialog({ host }: { host?: Host }) {
  return (
    <Dialog title="Model settings" onClose={closeOverlay}>
      <Loaded query={useModel()}>
        {(saved) =>
          saved.from_settings ? <Fixed saved={saved} /> : <Editable saved={saved} first={host} />
        }
      </Loaded>
    </Dialog>
  );
}

function Editable({ saved, first }: Saved & { first?: Host }) {
  const [host, setHost] = useState(first ?? hostOf(saved));
  return (
    <>
      <fieldset aria-label="Provider" className="flex gap-1 rounded-xl bg-panel p-1">
        {Object.entries(HOSTS).map(([value, name]) => (
          <label
            key={value}
            className="relative flex-auto rounded-lg py-2 text-center text-sm font-medium text-soft outline-accent has-checked:bg-card has-checked:text-ink has-checked:shadow-xs has-focus-visible:outline-2"
          >
            <input
              type="radio"
              name="host"
              checked={host === value}
              onChange={() => setHost(value as Host)}
              className="absolute inset-0 size-full cursor-pointer opacity-0"
            />
            {name}
          </label>
        ))}
      </fieldset>
      {/* A form of its own for each, so that one provider's key is never sent to another. */}
      <ModelForm key={host} saved={saved} host={host} />
    </>
  );
}

function Fixed({ saved }: Saved) {
  const facts = {
    Model: saved.name,
    Provider: saved.url ?? HOSTS[hostOf(saved)],
    Key: saved.has_key ? "Set" : "None",
  };
  return (
    <>
      {saved.problem ? (
        <Failure of={{ message: saved.problem }} />
      ) : (
        <dl className="divide-y rounded-xl border px-4 text-sm">
          {Object.entries(facts).map(([name, value]) => (
            <div key={name} className="flex gap-4 py-2.5">
              <dt className="w-20 shrink-0 text-soft">{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      <p className="text-sm/6 text-soft">
        The model is set by DABHAND_MODEL where Dabhand runs, so it cannot be changed here. Your
        messages and the text of your documents are sent to this provider. Other keys in the
        environment, such as OPENAI_API_KEY, are not read.
      </p>
    </>
  );
}
