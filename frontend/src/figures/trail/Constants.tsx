import type { Schemas } from "../../api/client";
import { Badge } from "../../controls/Badge";

/** The numbers in a formula that come from no source. */
export function Constants({ constants }: { constants: Schemas["Constant"][] }) {
  return (
    <ul aria-label="Constants" className="space-y-1.5 empty:hidden">
      {constants.map(({ value, typed_by_model: isTyped }) => (
        <li key={value} className="flex flex-wrap items-center gap-2">
          <span className="font-semibold">{value}</span>{" "}
          <Badge tone={isTyped ? "caution" : "quiet"}>
            {isTyped ? "a constant typed by the model" : "a constant in the skill"}
          </Badge>
        </li>
      ))}
    </ul>
  );
}
