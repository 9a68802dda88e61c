import {
  ChartColumn,
  ListOrdered,
  RefreshCcw,
  ShieldCheck,
  Signpost,
  Workflow,
} from "lucide-react";
import { Loaded } from "../../../controls/Loaded";
import { Spinner } from "../../../controls/Spinner";
import { Offer, Offers } from "../../../welcome/Offer";
import { usePatterns } from "../queries";

/** In the order in which the server lists them. */
const ICONS = [ChartColumn, ListOrdered, Workflow, RefreshCcw, Signpost, ShieldCheck];

type Props = { disabled: boolean; opening?: string | null; onChoose: (pattern: string) => void };

export function Patterns({ disabled, opening, onChoose }: Props) {
  return (
    <Offers title="Or change an example to suit you">
      <Loaded query={usePatterns()}>
        {(all) => (
          <div className="grid gap-2.5 sm:grid-cols-2">
            {all.map(({ key, title, summary, example }, at) => {
              const Icon = key === opening ? Spinner : (ICONS[at] ?? Workflow);
              return (
                <Offer
                  key={key}
                  icon={<Icon />}
                  name={title}
                  text={`${summary} Example: ${example}.`}
                  disabled={disabled}
                  onClick={() => onChoose(key)}
                />
              );
            })}
          </div>
        )}
      </Loaded>
    </Offers>
  );
}
