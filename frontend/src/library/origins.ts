import type { Entry } from "./queries";

export function originInWords({ source, origin }: Pick<Entry, "source" | "origin">): string {
  if (source === "bundled") return "Comes with Dabhand";
  if (!origin) return "From your skills folder";
  return `Imported from ${origin.name.replace(/^https?:\/\/|\.git$/g, "")}`;
}
