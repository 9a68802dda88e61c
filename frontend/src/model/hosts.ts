import type { Schemas } from "../api/client";

type Connected = Schemas["Connected"];

/** Where a model runs. "local" is any address that speaks OpenAI's protocol. */
export type Host = Connected["provider"] | "local";

export const HOSTS: Record<Host, string> = {
  openai: "OpenAI",
  anthropic: "Anthropic",
  google: "Google",
  azure: "Azure OpenAI",
  ollama: "Ollama",
  local: "Local or other",
};

type Address = { hint: string; example: string; presets?: Record<string, string> };

/** The hosts that have no one address of their own. */
export const ADDRESSES: Partial<Record<Host, Address>> = {
  azure: {
    hint: "Your resource's endpoint, from the Azure portal.",
    example: "https://NAME.openai.azure.com",
  },
  ollama: {
    hint: "Leave this empty if it runs on the same machine as Dabhand.",
    example: "http://localhost:11434",
  },
  local: {
    hint: "Any OpenAI-compatible server will do.",
    example: "http://localhost:1234/v1",
    presets: { "LM Studio": "http://localhost:1234/v1", "llama.cpp": "http://localhost:8080/v1" },
  },
};

export function hostOf({ provider, url }: Connected): Host {
  return provider === "openai" && url ? "local" : provider;
}

export function needsKey(host: Host): boolean {
  return host !== "local" && host !== "ollama";
}

/** Who gets what is sent to it. */
export function placeOf(model: Connected): string {
  const host = hostOf(model);
  if (!model.url) return HOSTS[host];
  const address = URL.canParse(model.url) ? new URL(model.url).host : model.url;
  return host === "local" ? address : `${HOSTS[host]} at ${address}`;
}

/** Its name, and where it is if another has that name too. */
export function labelOf(model: Connected, among: Connected[]): string {
  const isShared = among.some(({ id, name }) => id !== model.id && name === model.name);
  return isShared ? `${model.name} (${placeOf(model)})` : model.name;
}
