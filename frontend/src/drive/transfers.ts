import { create } from "zustand";
import type { Picked } from "../files/batch";
import { admitted, warnOf } from "../files/limit";
import { joined, nameOf } from "../files/paths";
import { sendAll } from "../files/sending";
import { announce, warn } from "../shell/Notices";
import { openOverlay } from "../shell/overlay";
import { counted } from "../wording";
import type { IfTaken } from "./changes";
import { spoken } from "./items";
import { driveAddress, freshDrive, refreshDrive } from "./queries";

export type Transfer = {
  id: number;
  paths: string[];
  ended: number;
  bytes: number;
  sentBytes: number;
  cancel: () => void;
};

export const useTransfers = create(() => ({ transfers: [] as Transfer[] }));

let lastId = 0;

/** Upload into a folder of the drive, asking first about any names that are taken. */
export async function upload(folder: string, picking: Picked[] | Promise<Picked[]>) {
  try {
    const accepted = await admitted(await picking, "uploaded");
    const files = accepted.map(({ path, file }) => ({ path: joined(folder, path), file }));
    const held = new Set((await freshDrive()).files.map(({ path }) => path));
    const taken = files.filter(({ path }) => held.has(path));
    const free = files.filter(({ path }) => !held.has(path));
    if (!taken.length) return await transfer(free, [], "refuse");
    const clash = {
      text: `The drive already has ${named(taken)}.`,
      choose: (choice: IfTaken) => transfer(free, taken, choice),
      skip: free.length ? () => transfer(free, [], "refuse") : undefined,
    };
    openOverlay({ name: "taken", clash });
  } catch (error) {
    warn((error as Error).message);
  }
}

/** The choice holds only for the files that the person was asked about. */
async function transfer(free: Picked[], taken: Picked[], choice: IfTaken) {
  const files = [...free, ...taken];
  if (!files.length) return;
  const asked = new Set(taken.map(({ path }) => path));
  const stop = new AbortController();
  let state: Transfer = {
    id: ++lastId,
    paths: files.map(({ path }) => path),
    ended: 0,
    bytes: files.reduce((sum, { file }) => sum + file.size, 0),
    sentBytes: 0,
    cancel: () => {
      stop.abort();
      report({});
    },
  };
  const others = () => useTransfers.getState().transfers.filter(({ id }) => id !== state.id);
  const report = (news: Partial<Transfer>) => {
    state = { ...state, ...news };
    const transfers = stop.signal.aborted ? others() : [...others(), state];
    useTransfers.setState({ transfers: transfers.sort((a, b) => a.id - b.id) });
  };
  report({});
  const failed = await sendAll(files, {
    addressOf: (path) => `${driveAddress(path)}?if_taken=${asked.has(path) ? choice : "refuse"}`,
    signal: stop.signal,
    onBytes: (more) => report({ sentBytes: state.sentBytes + more }),
    onEachEnd: () => report({ ended: state.ended + 1 }),
  });
  await refreshDrive();
  useTransfers.setState({ transfers: others() });
  for (const [reason, some] of failed) warnOf(some, "uploaded", reason);
  if (stop.signal.aborted) {
    announce(`Cancelled after ${state.ended} of ${counted(files.length, "file")}.`);
  } else if (!failed.size) {
    announce(`Uploaded ${files.length > 1 ? counted(files.length, "file") : spoken(state.paths)}.`);
  }
}

function named(files: Picked[]): string {
  const names = files.slice(0, 5).map(({ path }) => `“${nameOf(path)}”`);
  if (files.length > 5) names.push(counted(files.length - 5, "other"));
  return new Intl.ListFormat("en-GB").format(names);
}
