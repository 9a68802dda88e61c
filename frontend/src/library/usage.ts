import { counted } from "../wording";
import type { Entry } from "./queries";

export function usageInWords({ uses, successes }: Entry): string | undefined {
  if (!uses) return undefined;
  return `Used ${counted(uses, "time")}, ${successes.toLocaleString("en")} successful`;
}
