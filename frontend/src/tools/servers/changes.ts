import { api, type Schemas } from "../../api/client";
import { changing } from "../queries";

export type Server = Schemas["McpServer"];
export type Kind = "address" | "command";
/** A header or variable. One that is stored keeps its value unless another is typed. */
export type Pair = { id: number; name: string; value: string; isStored: boolean };
export type Draft = {
  name: string;
  kind: Kind;
  target: string;
  pairs: Pair[];
  cwd?: string | null;
  disabled: boolean;
};

export function draftOf(server?: Server): Draft {
  return {
    name: server?.name ?? "",
    kind: server?.command ? "command" : "address",
    target: server?.url ?? server?.command ?? "",
    pairs: storedPairs(server?.values ?? []),
    cwd: server?.cwd,
    disabled: server?.state === "disabled",
  };
}

export function storedPairs(names: string[]): Pair[] {
  return names.map((name, id) => ({ id, name, value: "", isStored: true }));
}

export function valuesOf(pairs: Pair[]) {
  return Object.fromEntries(
    pairs
      .filter((pair) => pair.name.trim() || pair.value)
      .map((pair) => [pair.name, pair.isStored && !pair.value ? null : pair.value]),
  );
}

export function saveServer({ name, kind, target, pairs, cwd, disabled }: Draft) {
  const values = valuesOf(pairs);
  const entry =
    kind === "address" ? { url: target, headers: values } : { command: target, env: values, cwd };
  const body = { ...entry, disabled };
  return changing(api.PUT("/api/mcp-servers/{name}", { ...named(name.trim()), body }));
}

export function checkServer(name: string) {
  return changing(api.POST("/api/mcp-servers/{name}/check", named(name)));
}

export function removeServer(name: string) {
  return changing(api.DELETE("/api/mcp-servers/{name}", named(name)));
}

function named(name: string) {
  return { params: { path: { name } } };
}
