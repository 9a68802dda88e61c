import { create } from "zustand";
import { currentConversation } from "../conversations/queries";
import { warn } from "../shell/Notices";
import type { Picked } from "./batch";
import { admitted, warnOf } from "./limit";
import { fileAddress, refreshFiles } from "./queries";
import { sendAll } from "./sending";

/** It has no conversation or paths yet while its folders are being walked. */
type Batch = { conversation?: string; paths: string[]; ended: number };

const useBatches = create(() => ({ batches: [] as Batch[] }));

const isFor = (conversation?: string) => (batch: Batch) =>
  !batch.conversation || batch.conversation === conversation;

export function useUploads(conversation?: string): Batch[] {
  return useBatches().batches.filter(isFor(conversation));
}

export function useIsUploading(conversation?: string): boolean {
  return useBatches(({ batches }) => batches.some(isFor(conversation)));
}

/** Upload files to the conversation in view, and say by name which did not arrive. */
export async function attach(picking: Picked[] | Promise<Picked[]>) {
  let batch: Batch = { paths: [], ended: 0 };
  const others = () => useBatches.getState().batches.filter((other) => other !== batch);
  const report = (news: Partial<Batch>) => {
    const rest = others();
    batch = { ...batch, ...news };
    useBatches.setState({ batches: [...rest, batch] });
  };
  report({});
  try {
    const [conversation, picked] = await Promise.all([currentConversation(), picking]);
    const files = await admitted(picked, "attached");
    report({ conversation, paths: files.map(({ path }) => path) });
    const failed = await sendAll(files, {
      addressOf: (path) => fileAddress(conversation, path),
      onEachEnd: () => report({ ended: batch.ended + 1 }),
    });
    for (const [reason, some] of failed) warnOf(some, "attached", reason);
    await refreshFiles(conversation);
  } catch (error) {
    warn((error as Error).message);
  } finally {
    useBatches.setState({ batches: others() });
  }
}
