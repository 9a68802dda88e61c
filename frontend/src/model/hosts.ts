import type { Schemas } from "../api/client";

/** Where a model runs. "local" is any address that speaks OpenAI's protocol. */
export type Host = "openai" | "anthropic" | "local";

export const HOSTS: Record<Host, string> = {
  openai: "OpenAI",
  anthropic: "Anthropic",
  local: "Local or other",
};

export const LOCAL_PRESETS = {
  Ollama: "http://localhost:11434/v1",
  "LM Studio": "http://localhost:1234/v1",
  "llama.cpp": "http://localhost:8080/v1",
};

export function hostOf({ provider, url }: Schemas["ModelState"]): Host {
  return url ? "local" : (provider ?? "openai");
}
