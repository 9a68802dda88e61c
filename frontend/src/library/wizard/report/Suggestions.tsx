import { Check, Plus } from "lucide-react";
import { Disclosure } from "../../../controls/Disclosure";
import type { Offering } from "./SampleText";

/** The sample's main values at a glance, which a wide table or a small screen does not give. */
export function Suggestions({ sample: { offers, suggested }, isTaken, onPoint }: Offering) {
  if (!suggested.length) return null;
  return (
    <Disclosure summary="Or choose from a list">
      <ul aria-label="Suggestions" className="flex flex-wrap gap-2 pt-1">
        {suggested
          .flatMap((at) => offers[at] ?? [])
          .map((offer) => {
            const Mark = isTaken(offer) ? Check : Plus;
            return (
              <li key={offer.value.id} className="max-w-full">
                <button
                  type="button"
                  aria-pressed={isTaken(offer)}
                  onClick={() => onPoint([offer])}
                  className="flex h-9 max-w-full items-center gap-1.5 rounded-full border bg-card px-3 text-sm hover:border-accent aria-pressed:border-accent aria-pressed:bg-accent/6"
                >
                  <Mark className="text-accent" />
                  <span className="truncate font-medium">{offer.value.name}</span>{" "}
                  <span className="max-w-32 truncate text-soft">{offer.example}</span>
                </button>
              </li>
            );
          })}
      </ul>
    </Disclosure>
  );
}
