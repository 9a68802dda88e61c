import { useState } from "react";
import type { Schemas } from "../api/client";
import { Choices } from "../controls/Choices";
import { Dialog } from "../controls/Dialog";
import { Facts } from "../controls/Facts";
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
      <Choices label="Provider" names={HOSTS} chosen={host} onChoose={setHost} />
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
      {saved.problem ? <Failure of={{ message: saved.problem }} /> : <Facts of={facts} />}
      <p className="text-sm/6 text-soft">
        The model is set by DABHAND_MODEL where Dabhand runs, so it cannot be changed here. Your
        messages and the text of your documents are sent to this provider. Other keys in the
        environment, such as OPENAI_API_KEY, are not read.
      </p>
    </>
  );
}
