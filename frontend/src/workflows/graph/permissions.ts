const on = (folder: string) => (folder ? ` in “${folder}”` : "");
const site = (host: string) =>
  !host || host === "*" ? "websites" : host.replace("*.", "any host under ");

/** By a permission's first words. The first that fits is taken, and is given the rest. */
const SENTENCES: Record<string, (target: string) => string> = {
  code: () => "Run code in a sandbox",
  model: () => "Send text to the model",
  "filesystem:read": (folder) => `Read the conversation’s files${on(folder)}`,
  "filesystem:write": (folder) => `Add and change the conversation’s files${on(folder)}`,
  "drive:read": (folder) => `Read the drive’s files${on(folder)}`,
  "drive:write": (folder) => `Add, replace and delete the drive’s files${on(folder)}`,
  "network:https": (host) => `Connect to ${site(host)}`,
  "network:http": (host) => `Connect to ${site(host)} without encryption`,
  "network:smtp": () => "Send email",
  network: (host) => `Connect to ${site(host)}`,
  secret: (name) => `Use the secret ${name}`,
  env: (name) => `Use the secret ${name}`,
  mcp: (server) => `Use the MCP server ${server}`,
  function: (name) => `Run the function ${name} on the server`,
  "skill:any": () => "Run scripts of a skill that it picks, with that skill’s permissions",
};

export function permissionInWords(word: string): string {
  const kind = Object.keys(SENTENCES).find((one) => `${word}:`.startsWith(`${one}:`)) ?? "";
  return SENTENCES[kind]?.(word.slice(kind.length + 1)) ?? word;
}
