/** Sending files a few at a time, with progress, which `fetch` cannot report. */

import { Refusal, useSignedOut } from "../api/client";
import type { Picked } from "./batch";

// With the two that follow runs, it leaves one of the browser's six connections free.
const AT_ONCE = 3;
const NO_ANSWER = "Check that Dabhand is running and that the file opens, then try again.";

export type Sending = {
  addressOf: (path: string) => string;
  signal?: AbortSignal;
  onBytes?: (more: number) => void;
  onEachEnd: () => void;
};

let queue: Promise<unknown> = Promise.resolve();
let unfinished = 0;

addEventListener("beforeunload", (event) => {
  if (unfinished) event.preventDefault();
});

/** Batches take turns. It gives the files that failed, by reason. */
export function sendAll(files: Picked[], sending: Sending): Promise<Map<string, Picked[]>> {
  const waiting = files.values();
  const failed = new Map<string, Picked[]>();
  async function lane() {
    for (const one of waiting) {
      if (sending.signal?.aborted) return;
      try {
        await send(one, sending);
      } catch (error) {
        if (sending.signal?.aborted) return;
        const { message } = error as Error;
        failed.set(message, [...(failed.get(message) ?? []), one]);
      }
      sending.onEachEnd();
    }
  }
  unfinished++;
  queue = queue.then(() => Promise.all(Array.from({ length: AT_ONCE }, lane)));
  return queue.then(() => failed).finally(() => unfinished--);
}

function send({ path, file }: Picked, { addressOf, signal, onBytes }: Sending): Promise<void> {
  return new Promise((sent, failed) => {
    const request = new XMLHttpRequest();
    const abort = () => request.abort();
    let counted = 0;
    const count = (bytes: number) => {
      onBytes?.(bytes - counted);
      counted = bytes;
    };
    request.upload.onprogress = ({ loaded }) => count(loaded);
    request.onloadend = () => {
      const { status, response } = request;
      signal?.removeEventListener("abort", abort);
      count(file.size);
      if (status === 401) useSignedOut.setState(true);
      if (status === 200) sent();
      else failed(new Refusal(response?.error ?? NO_ANSWER, status));
    };
    signal?.addEventListener("abort", abort);
    request.responseType = "json";
    request.open("PUT", addressOf(path));
    request.send(file);
  });
}
