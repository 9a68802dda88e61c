/** Data as lines that a person can read, in place of JSON. */

import { isRecord } from "../json";
import { inWords } from "../wording";

export function outline(value: unknown): string {
  return linesOf(value).join("\n");
}

function linesOf(value: unknown): string[] {
  if (Array.isArray(value) && value.length) {
    return value.flatMap((item) => linesOf(item).map((line, n) => (n ? "  " : "• ") + line));
  }
  if (isRecord(value) && Object.keys(value).length) {
    return Object.entries(value).flatMap(([name, part]) => {
      const lines = linesOf(part);
      return lines.length > 1
        ? [`${inWords(name)}:`, ...lines.map((line) => `  ${line}`)]
        : `${inWords(name)}: ${lines[0]?.replace(/^• /, "")}`;
    });
  }
  if (typeof value === "boolean") return [value ? "yes" : "no"];
  return typeof value === "object" ? ["none"] : String(value).split("\n");
}
