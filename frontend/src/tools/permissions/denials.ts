import type { Schemas } from "../../api/client";

export type Denial = Pick<Schemas["RecordedDenial"], "capability" | "target" | "message">;

/** It follows the name of whoever tried. */
export function refusalInWords({ capability, target }: Denial): string {
  switch (capability) {
    case "network":
      return target.includes(" ")
        ? `was not allowed ${target}`
        : `was not allowed to connect to ${target}`;
    case "filesystem.read":
    case "drive.read":
      return `was not allowed to read ${target}`;
    case "filesystem.write":
    case "drive.write":
      return `was not allowed to change ${target}`;
    case "secret":
      return `was not allowed to use the secret ${target}`;
    case "approval":
      return "was not allowed to run without approval";
  }
}
