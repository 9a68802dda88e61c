import { create } from "zustand";
import { request, type Schemas } from "../../api/client";
import type { Picked } from "../../files/batch";
import { closeTrail } from "../trail/open";

/** It has neither a verdict nor an error while it is under way. */
export type Check = { name: string; verdict?: Schemas["Verification"]; error?: Error };

/** The latest. A reply to an earlier one is dropped. */
export const useCheck = create<Check | null>(() => null);

let latest: Check | undefined;

export async function check(picking: Picked[] | Promise<Picked[]>, run?: string) {
  const mine: Check = { name: "the file" };
  const update = (change: Partial<Check>) => {
    if (latest === mine) useCheck.setState({ ...Object.assign(mine, change) }, true);
  };
  latest = mine;
  closeTrail();
  try {
    const [only, ...others] = await picking;
    if (!only || others.length > 0) throw new Error("Choose one file at a time, and not a folder.");
    const { name } = only.file;
    update({ name });
    const address = `/api/verify?${new URLSearchParams({ name, ...(run && { run }) })}`;
    update({ verdict: await (await request(address, { method: "POST", body: only.file })).json() });
  } catch (error) {
    update({ error: error as Error });
  }
}
