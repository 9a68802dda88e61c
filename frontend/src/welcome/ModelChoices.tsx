import { KeyRound, Laptop, ListChecks } from "lucide-react";
import { Failure } from "../controls/Failure";
import { useDisconnect, useModel } from "../model/queries";
import { openOverlay } from "../shell/overlay";
import { Offer, Offers } from "./Offer";

export function ModelChoices() {
  const { data: model } = useModel();
  const choose = useDisconnect();
  if (!model || model.decided) return null;
  return (
    <Offers title="Choose a model">
      <div className="grid gap-2.5 sm:grid-cols-3">
        <Offer
          icon={<KeyRound />}
          name="Use a key"
          text="From OpenAI, Anthropic, Google or Azure."
          onClick={() => openOverlay({ name: "model" })}
        />
        <Offer
          icon={<Laptop />}
          name="Use a local model"
          text="Ollama, LM Studio or llama.cpp."
          onClick={() => openOverlay({ name: "model", host: "ollama" })}
        />
        <Offer
          icon={<ListChecks />}
          name="None for now"
          text="Reports still work, through a short form."
          disabled={choose.isPending}
          onClick={() => choose.mutate()}
        />
      </div>
      <Failure of={choose.error} />
    </Offers>
  );
}
