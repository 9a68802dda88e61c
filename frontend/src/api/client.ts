import createClient from "openapi-fetch";
import { create } from "zustand";
import type { components, paths } from "./schema";

export type Schemas = components["schemas"];

/** The server said no. The message is its own sentence, fit to show. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export const useSignedOut = create(() => false);

/** Like `fetch`, but anything short of success throws an error that a person can read. */
export async function request(to: RequestInfo, options?: RequestInit): Promise<Response> {
  const response = await fetch(to, options).catch(() => {
    throw new Error("Dabhand is not answering. Check that it is running, then try again.");
  });
  if (response.ok) return response;
  if (response.status === 401) useSignedOut.setState(true);
  const said = await response.json().catch(() => null);
  const unsaid =
    response.status === 413
      ? "That is too large to send. Leave some of it out."
      : "Dabhand could not do that. Try again.";
  throw new Refusal(said?.error ?? unsaid, response.status);
}

export const api = createClient<paths>({ fetch: request });

/** The body of a reply. A failure has already been thrown by `request`. */
export async function body<T>(call: Promise<{ data?: T }>): Promise<T> {
  return (await call).data as T;
}

export function about(id: string) {
  return { params: { path: { id } } };
}
