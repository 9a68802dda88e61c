import { useState } from "react";
import type { Schemas } from "../api/client";
import { Choices } from "../controls/Choices";
import { Dialog } from "../controls/Dialog";
import { Loaded } from "../controls/Loaded";
import { announce } from "../shell/Notices";
import { closeOverlay } from "../shell/overlay";
import { HOSTS, type Host, hostOf } from "./hosts";
import { ModelForm } from "./ModelForm";
import { ModelList } from "./ModelList";
import { useModel } from "./queries";

type Connected = Schemas["Connected"];
type Props = { state: Schemas["ModelState"]; first?: Host };

export function ModelDialog({ host }: { host?: Host }) {
  return (
    <Dialog title="Model settings" onClose={closeOverlay}>
      <Loaded query={useModel()}>{(state) => <Settings state={state} first={host} />}</Loaded>
    </Dialog>
  );
}

function Settings({ state, first = "openai" }: Props) {
  const isEmpty = !state.models.length && !state.from_settings;
  const [editing, setEditing] = useState<{ host: Host; saved?: Connected } | null>(
    isEmpty ? { host: first } : null,
  );
  if (!editing) {
    const edit = (saved?: Connected) => setEditing({ host: saved ? hostOf(saved) : first, saved });
    return <ModelList state={state} onEdit={edit} />;
  }

  function finish(now: Schemas["ModelState"]) {
    if (state.models.length && now.models.length) return setEditing(null);
    closeOverlay();
    announce(now.name ? `Dabhand now uses ${now.name}.` : "The model is disconnected.");
  }

  const { host, saved } = editing;
  return (
    <>
      <div className="[&>fieldset]:grid [&>fieldset]:grid-cols-3">
        <Choices
          label="Provider"
          names={HOSTS}
          chosen={host}
          onChoose={(host) => setEditing({ host, saved })}
        />
      </div>
      {/* A form of its own for each, so that one provider's key is never sent to another. */}
      <ModelForm
        key={host}
        host={host}
        saved={saved}
        all={state.models}
        onDone={finish}
        onBack={isEmpty ? undefined : () => setEditing(null)}
      />
    </>
  );
}
