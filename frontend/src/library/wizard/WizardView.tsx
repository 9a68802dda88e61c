import { DraftView } from "./draft/DraftView";
import { StartView } from "./start/StartView";

export default function WizardView({ draft }: { draft?: string }) {
  return draft ? <DraftView id={draft} /> : <StartView />;
}
