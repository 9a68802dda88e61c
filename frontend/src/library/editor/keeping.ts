/** Unsaved work is kept in this browser, each tab's in a place of its own. */

import { del, get, keys, set } from "idb-keyval";
import { warn } from "../../shell/Notices";
import { isUnsaved, type Work, type WorkStore } from "./work";

const placeOf = (key: string, id = "") => `unsaved skill:${key}/${id}`;

/** Work that no open tab holds. A page that is not served securely has no locks to tell by. */
export async function keptWork(key: string): Promise<Work | null> {
  try {
    const held = (await navigator.locks?.query())?.held?.map(({ name }) => name) ?? [];
    const places = (await keys<string>()).filter((one) => one.startsWith(placeOf(key)));
    const free = places.find((one) => !held.includes(one));
    return (free && (await get<Work>(free))) || null;
  } catch {
    return null;
  }
}

/** Keep it as it changes. It gives the way to stop. */
export function keep(store: WorkStore, key: string): () => void {
  const place = placeOf(key, store.getState().id);
  const put = (work: Work) =>
    isUnsaved(work) ? set(place, work).catch(cannotKeep) : forget(key, work);
  const stop = store.subscribe(put);
  void put(store.getState());
  let release: (() => void) | undefined;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  void navigator.locks?.request(place, () => released);
  return () => {
    stop();
    release?.();
  };
}

export const forget = (key: string, { id }: Work) => del(placeOf(key, id)).catch(() => undefined);

const cannotKeep = () => warn("This browser cannot keep your changes. Save before you leave.");
