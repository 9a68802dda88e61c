import { create } from "zustand";
import { Refusal, request } from "../api/client";
import { currentConversation } from "../conversations/queries";
import { warn } from "../shell/Notices";
import { counted } from "../wording";
import { MOST_MEGABYTES, type Picked, planBatch } from "./batch";
import { fileAddress, refreshFiles } from "./queries";

/** It has no conversation or paths yet while its folders are being walked. */
type Batch = { conversation?: string; paths: string[]; ended: number };

// With the two that follow runs, it leaves one of the browser's six connections free.
const AT_ONCE = 3;

const useBatches = create(() => ({ batches: [] as Batch[] }));
let queue = Promise.resolve();

addEventListener("beforeunload", (event) => {
  if (useBatches.getState().batches.length) event.preventDefault();
});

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
    const files = admitted(picked);
    report({ conversation, paths: files.map(({ path }) => path) });
    queue = queue.then(() =>
      uploadAll(conversation, files, () => report({ ended: batch.ended + 1 })),
    );
    await queue;
    await refreshFiles(conversation);
  } catch (error) {
    warn((error as Error).message);
  } finally {
    useBatches.setState({ batches: others() });
  }
}

function admitted(picked: Picked[]): Picked[] {
  const { accepted, tooLarge } = planBatch(picked);
  if (tooLarge.length) {
    warnOf(
      tooLarge,
      `A file may be ${MOST_MEGABYTES} MB at most. Split it, or save a smaller copy.`,
    );
  } else if (!accepted.length) {
    warn("There was nothing to attach. Hidden files and lock files are left out.");
  }
  return accepted;
}

async function uploadAll(conversation: string, files: Picked[], onEachEnd: () => void) {
  const waiting = files.values();
  const failed: Picked[] = [];
  let reason = "Check that Dabhand is running and that the file opens, then attach it again.";
  async function lane() {
    for (const one of waiting) {
      await request(fileAddress(conversation, one.path), { method: "PUT", body: one.file }).catch(
        (error) => {
          failed.push(one);
          if (error instanceof Refusal) reason = error.message;
        },
      );
      onEachEnd();
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
  if (failed.length) warnOf(failed, reason);
}

function warnOf(files: Picked[], reason: string) {
  const named = files.slice(0, 3).map(({ path }) => `“${path}”`);
  const more = files.length > 3 ? ` and ${counted(files.length - 3, "other")}` : "";
  warn(`Not attached: ${named.join(", ")}${more}. ${reason}`);
}
