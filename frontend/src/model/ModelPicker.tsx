import { Check, ChevronDown, Settings2 } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useRef } from "react";
import type { Schemas } from "../api/client";
import { openOverlay } from "../shell/overlay";
import { useRoute } from "../shell/route";
import { placeOf } from "./hosts";
import { useModel, usePick } from "./queries";

const ITEM = "row cursor-pointer outline-none data-highlighted:bg-ink/8";

/** Which of the connected models answers in this conversation. */
export function ModelPicker() {
  const models = useModel().data?.models;
  return models?.length ? <Picker models={models} /> : null;
}

function Picker({ models }: { models: Schemas["Connected"][] }) {
  const { picked, pick } = usePick(useRoute().conversation);
  const button = useRef<HTMLButtonElement>(null);
  const name = (models.length > 1 ? models.find(({ id }) => id === picked) : models[0])?.name;

  function openSettings() {
    button.current?.focus(); // The dialog hands the focus back to whatever had it.
    openOverlay({ name: "model" });
  }

  if (!name) return null;
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger
        ref={button}
        aria-label={`Model: ${name}`}
        className="flex h-9 min-w-0 items-center gap-1 rounded-lg px-2.5 text-sm text-soft hover:bg-ink/5 hover:text-ink"
      >
        <span className="truncate">{name}</span>
        <ChevronDown />
      </DropdownMenu.Trigger>
      <DropdownMenu.Content
        align="end"
        sideOffset={4}
        collisionPadding={8}
        className="card z-20 max-h-(--radix-dropdown-menu-content-available-height) w-72 overflow-y-auto rounded-xl p-1 shadow-lg outline-none"
      >
        <DropdownMenu.RadioGroup value={picked ?? ""} onValueChange={(id) => pick(id)}>
          {models.map((model) => (
            <DropdownMenu.RadioItem key={model.id} value={model.id} className={ITEM}>
              <span className="min-w-0 flex-1">
                <span className="block">{model.name}</span>
                <span className="block text-xs text-soft">{placeOf(model)}</span>
              </span>
              <DropdownMenu.ItemIndicator>
                <Check className="text-accent" />
              </DropdownMenu.ItemIndicator>
            </DropdownMenu.RadioItem>
          ))}
        </DropdownMenu.RadioGroup>
        <DropdownMenu.Separator className="my-1 border-t" />
        <DropdownMenu.Item className={ITEM} onSelect={openSettings}>
          <Settings2 className="text-soft" /> Model settings
        </DropdownMenu.Item>
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
