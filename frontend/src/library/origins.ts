import type { Entry } from "./queries";

export const SOURCES: Record<Entry["source"], string> = {
  written: "Made here",
  folder: "From your skills folder",
  imported: "Imported",
  attached: "From an attached folder",
  learned: "Learned in a conversation",
  bundled: "Comes with Dabhand",
};

export const RUNTIMES: Record<NonNullable<Entry["runtime_type"]>, string> = {
  prompt: "Instructions",
  python: "Python",
  node: "Node",
  shell: "Shell",
  wasm: "WebAssembly",
  function: "Server function",
  mcp: "MCP tool",
};

export function originInWords({ source, origin }: Pick<Entry, "source" | "origin">): string {
  if (!origin) return SOURCES[source];
  const place = origin.name.replace(/^https?:\/\/|\.git$/g, "");
  return source === "attached" ? `From the attached folder ${place}` : `Imported from ${place}`;
}
