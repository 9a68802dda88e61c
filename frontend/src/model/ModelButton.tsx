import { Settings2 } from "lucide-react";
import { openOverlay } from "../shell/overlay";
import { useModel } from "./queries";

export function ModelButton() {
  const { data: model } = useModel();
  return (
    <button type="button" className="row" onClick={() => openOverlay({ name: "model" })}>
      <Settings2 className="text-soft" />
      <span className="min-w-0">
        <span className="block">Model settings</span>
        {model && (
          <span className="block truncate text-xs text-soft">
            {model.problem ? "Needs attention" : summary(model.models)}
          </span>
        )}
      </span>
    </button>
  );
}

function summary(models: { name: string }[]): string {
  return models.length > 1 ? `${models.length} models` : (models[0]?.name ?? "No model connected");
}
