import { Trash2 } from "lucide-react";
import type { Schemas } from "../../../api/client";
import { IconButton } from "../../../controls/Button";
import { Failure } from "../../../controls/Failure";
import { useFirstFew } from "../../../controls/useFirstFew";
import { When } from "../../../controls/When";
import { openOverlay } from "../../../shell/overlay";
import { links } from "../../../shell/route";
import { Offers } from "../../../welcome/Offer";
import { discardDraft, useDrafts } from "../queries";

type Entry = Schemas["WizardDraftEntry"];

const titleOf = ({ title }: Entry) => title.trim() || "A skill with no name yet";

export function Unfinished() {
  const { data = [], error } = useDrafts();
  const { shown, more } = useFirstFew(data, 3);
  if (!data.length) return <Failure of={error} />;
  return (
    <Offers title="Carry on where you left off">
      <ul className="card divide-y overflow-hidden">
        {shown.map((draft) => (
          <li key={draft.id} className="flex items-center pr-2 hover:bg-ink/3">
            <a
              href={links.wizard(draft.id)}
              className="flex min-w-0 flex-1 gap-3 px-4 py-3 text-sm -outline-offset-2"
            >
              <span className="flex-1 truncate font-medium">{titleOf(draft)}</span>{" "}
              <span className="shrink-0 text-soft">
                <When at={draft.updated_at} />
              </span>
            </a>
            <IconButton
              icon={Trash2}
              label={`Discard ${titleOf(draft)}`}
              onClick={() => askToDiscard(draft)}
            />
          </li>
        ))}
      </ul>
      {more}
    </Offers>
  );
}

function askToDiscard(draft: Entry) {
  const kept = draft.skill ? " What is in the Library already stays there." : "";
  openOverlay({
    name: "removal",
    removal: {
      verb: "Discard",
      what: "this draft",
      consequence: `Your answers and files for “${titleOf(draft)}” will be gone for good.${kept}`,
      remove: () => discardDraft(draft.id),
    },
  });
}
