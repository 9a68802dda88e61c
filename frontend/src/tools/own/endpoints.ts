/** An HTTP endpoint as the fields of its form, and back. */

import type { Schemas } from "../../api/client";
import { type Pair, storedPairs, valuesOf } from "../servers/changes";

type Endpoint = Schemas["Endpoint"];
type Row = Schemas["ArgumentRow"];

export type EndpointDraft = {
  kind: "http";
  saved?: string;
  name: string;
  /** The parts that need no other form. */
  plain: Pick<Endpoint, "url" | "method" | "description" | "result" | "timeout">;
  headers: Pair[];
  rows: Row[];
  body: string;
};

export function draftOf(added?: Schemas["Added"]): EndpointDraft {
  const endpoint = (added?.endpoint ?? { url: "" }) as Endpoint;
  const { headers = {}, arguments: taken = {}, body, ...plain } = endpoint;
  return {
    kind: "http",
    saved: added?.name,
    name: added?.name ?? "",
    plain,
    headers: storedPairs(Object.keys(headers)),
    rows: Object.entries(taken).map(([name, one]) => ({
      ...one,
      name,
      default: textOf(one.default),
    })),
    body: body == null ? "" : JSON.stringify(body, null, 2),
  };
}

export const hasBody = ({ plain }: EndpointDraft) => (plain.method ?? "GET") !== "GET";

/** Throws a sentence if a part cannot be read. */
export function endpointOf(draft: EndpointDraft): Endpoint {
  const rows = draft.rows.filter(({ name }) => name.trim());
  const body = hasBody(draft) && draft.body.trim();
  return {
    ...draft.plain,
    headers: valuesOf(draft.headers),
    arguments: Object.fromEntries(rows.map((row) => [row.name.trim(), argumentOf(row)])),
    body: body ? read(body, 'The body cannot be read. Write it like {"city": "{city}"}.') : null,
  } as Endpoint;
}

function argumentOf({ name, default: usual, ...rest }: Row) {
  const isNested = rest.type === "list" || rest.type === "object";
  const advice = `What ${name} is if left out cannot be read. Write it like ["a"] or {"a": 1}.`;
  return { ...rest, default: usual && isNested ? read(usual, advice) : usual || null };
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : value == null ? "" : JSON.stringify(value);
}

function read(json: string, advice: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new Error(advice);
  }
}
