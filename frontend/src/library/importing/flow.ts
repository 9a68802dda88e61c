/** An import, from the drop to its result. It carries on while the person looks elsewhere. */

import { create } from "zustand";
import { about, api, body, Refusal, request, type Schemas } from "../../api/client";
import type { Picked } from "../../files/batch";
import { announce, warn } from "../../shell/Notices";
import { links, useRoute } from "../../shell/route";
import { counted } from "../../wording";
import { refreshLibrary } from "../queries";
import { packed } from "./packing";
import { leavesNoChoice, type Offer, picksOf, type Row, rowsOf, withClashes } from "./picks";

export type Picking = { offer: Offer; rows: Row[]; error?: Error };
export type Outcome = Schemas["Taken"] & { notes: string[] };

export type Stage =
  | { stage: "idle"; error?: Error }
  | { stage: "opening"; what: string; cancel: () => void }
  | ({ stage: "picking" | "taking" } & Picking)
  | ({ stage: "taken" } & Outcome);

export const useImport = create<Stage>(() => ({ stage: "idle" }));

const enter = (stage: Stage) => useImport.setState(stage, true);

export function importFiles(picking: Picked[] | Promise<Picked[]>) {
  return open("Opening your files…", async (signal) => {
    const file = await packed(await picking);
    const address = `/api/library/imports?${new URLSearchParams({ name: file.name })}`;
    const headers = { "Content-Type": "application/octet-stream" };
    return (await request(address, { method: "POST", headers, body: file, signal })).json();
  });
}

export function importAddress(address: string) {
  return open("Fetching it…", (signal) =>
    body(api.POST("/api/library/imports/fetched", { body: { address }, signal })),
  );
}

async function open(what: string, get: (signal: AbortSignal) => Promise<Offer>) {
  if (useImport.getState().stage === "taking") {
    return warn("Another import is under way. Try again when it has ended.");
  }
  abandon();
  const opening = new AbortController();
  enter({ stage: "opening", what, cancel: () => opening.abort() });
  if (location.hash !== links.library) location.assign(links.library);
  try {
    const offer = await get(opening.signal);
    const rows = rowsOf(offer);
    if (leavesNoChoice(rows)) return await take({ offer, rows });
    enter({ stage: "picking", offer, rows });
    goTo(links.importing, "Your import is ready in the Library.");
  } catch (error) {
    if (opening.signal.aborted) return;
    enter({ stage: "idle", error: error as Error });
    if (location.hash !== links.library) warn((error as Error).message);
  }
}

export function abandon() {
  const now = useImport.getState();
  if (now.stage === "opening") now.cancel();
  if (now.stage === "picking") {
    // One that is not dropped now lapses by itself.
    api.DELETE("/api/library/imports/{id}", about(now.offer.id)).catch(() => null);
  }
  enter({ stage: "idle" });
}

export function changeRows(change: (row: Row) => Row) {
  const now = useImport.getState();
  if (now.stage === "picking") enter({ ...now, rows: withClashes(now.rows.map(change)) });
}

export const progressOf = ({ id }: Offer) => body(api.GET("/api/library/imports/{id}", about(id)));

export function take(picking: Picking) {
  const picks = { ...about(picking.offer.id), body: { picks: picksOf(picking.rows) } };
  return seeThrough(picking, body(api.POST("/api/library/imports/{id}", picks)));
}

/** After a reload, which loses the reply to `take`. */
export function resume(picking: Picking) {
  return seeThrough(picking, whenOver(picking.offer));
}

async function whenOver(offer: Offer): Promise<Schemas["Taken"]> {
  const { taken, is_under_way } = await progressOf(offer);
  if (taken) return taken;
  if (!is_under_way) throw new Error("The import stopped before its end. Try again.");
  await new Promise((later) => setTimeout(later, 1000));
  return whenOver(offer);
}

async function seeThrough({ offer, rows }: Picking, taking: Promise<Schemas["Taken"]>) {
  enter({ stage: "taking", offer, rows });
  try {
    land({ ...(await taking.finally(refreshLibrary)), notes: offer.notes });
  } catch (thrown) {
    const error = thrown as Error;
    const hasLapsed = error instanceof Refusal && error.status === 404;
    enter(hasLapsed ? { stage: "idle", error } : { stage: "picking", offer, rows, error });
    goTo(links.importing, "The import did not go through. See the Library.", warn);
  }
}

function land(outcome: Outcome) {
  const { imported, refused, notes } = outcome;
  const only = imported.length === 1 && !refused.length ? imported[0] : undefined;
  if (only?.is_unchanged) announce("The Library has exactly this skill already.");
  if (only && notes.length) announce(notes.join(" "));
  const news = `Imported ${counted(imported.length, "skill")} into the Library.`;
  goTo(only ? links.skill(only.name) : links.importing, news);
  enter(only ? { stage: "idle" } : { stage: "taken", ...outcome });
}

/** Someone who has moved on to other work is told, and not pulled away from it. */
function goTo(link: string, news: string, tell = announce) {
  const { view, skill } = useRoute.getState();
  if (view !== "library" || skill) tell(news);
  else if (location.hash === links.importing) location.replace(link);
  else location.assign(link);
}
