/** What a person can do to the drive. Each says how it went, or throws why it did not. */

import { about, api, body, Refusal, request, type Schemas } from "../api/client";
import { folderOf, joined, nameOf } from "../files/paths";
import { announce, warnOfFailure } from "../shell/Notices";
import { openOverlay } from "../shell/overlay";
import { spoken } from "./items";
import { refreshDrive } from "./queries";

export type IfTaken = NonNullable<Schemas["DriveMoves"]["if_taken"]>;

export const isTaken = (error: unknown) => error instanceof Refusal && error.status === 409;

function change<T>(call: Promise<{ data?: T }>): Promise<T> {
  return body(call).finally(refreshDrive);
}

export function makeFolder(path: string) {
  return change(api.PUT("/api/drive/folders/{path}", { params: { path: { path } } }));
}

export function rename(path: string, name: string) {
  const moves = { [path]: joined(folderOf(path), name) };
  return change(api.POST("/api/drive/moves", { body: { moves } }));
}

export async function moveInto(folder: string, paths: string[], ifTaken: IfTaken = "refuse") {
  const moves = Object.fromEntries(paths.map((path) => [path, joined(folder, nameOf(path))]));
  try {
    await change(api.POST("/api/drive/moves", { body: { moves, if_taken: ifTaken } }));
    announce(
      `Moved ${spoken(paths)} to ${folder ? `“${nameOf(folder)}”` : "the top of the drive"}.`,
    );
  } catch (error) {
    if (!isTaken(error) || ifTaken !== "refuse") throw error;
    const choose = (choice: IfTaken) => moveInto(folder, paths, choice).catch(warnOfFailure);
    openOverlay({ name: "taken", clash: { text: (error as Error).message, choose } });
  }
}

export async function moveToBin(paths: string[]) {
  await change(api.POST("/api/drive/bin", { body: { paths } }));
  announce(`Moved ${spoken(paths)} to the bin.`);
}

export async function restore(id: string) {
  const { path } = await change(api.POST("/api/drive/bin/{id}/restore", about(id)));
  announce(`Restored “${path}”.`);
}

export function deleteForGood(id: string) {
  return change(api.DELETE("/api/drive/bin/{id}", about(id)));
}

export function emptyBin(until?: string) {
  return change(api.DELETE("/api/drive/bin", { params: { query: { until } } }));
}

/** A link could not hold the names of thousands, so the zip is fetched and then offered. */
export async function downloadAsZip(paths: string[], name: string) {
  const headers = { "Content-Type": "application/json" };
  const asked = { method: "POST", headers, body: JSON.stringify({ paths }) };
  const href = URL.createObjectURL(await (await request("/api/drive/zip", asked)).blob());
  Object.assign(document.createElement("a"), { href, download: `${name}.zip` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
