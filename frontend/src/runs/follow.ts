import { createParser } from "eventsource-parser";
import { create } from "zustand";
import { Refusal, request } from "../api/client";
import { NO_REPLY, type Reply, withEvent } from "./reply";

export type Followed = { reply: Reply; lastEvent: string; outOfTouch: boolean };

const RETRY_MS = 1000;
const LEAST_PAUSE_MS = 100;
const UNREAD: Followed = { reply: NO_REPLY, lastEvent: "0", outOfTouch: false };

/** By run. It outlasts a visit, so coming back to a conversation reads only what is new. */
export const useFollowed = create<Record<string, Followed>>(() => ({}));

const known = (run: string) => useFollowed.getState()[run] ?? UNREAD;

function note(run: string, news: Partial<Followed>) {
  useFollowed.setState({ [run]: { ...known(run), ...news } });
}

/** Read a run's events until it ends, through any restart of the server. */
export async function follow(run: string, signal: AbortSignal) {
  const isWanted = () => !signal.aborted && !known(run).reply.ending;
  while (isWanted()) {
    await readEvents(run, signal).catch((error) => {
      if (error instanceof Refusal && error.status === 404) {
        note(run, {
          reply: withEvent(known(run).reply, { type: "RUN_ERROR", message: error.message }),
        });
      }
    });
    if (isWanted()) {
      note(run, { outOfTouch: true });
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
    }
  }
}

// EventSource would not do: it cannot start from a given event, and hides why it was refused.
async function readEvents(run: string, signal: AbortSignal) {
  let { reply, lastEvent } = known(run);
  const headers = { "Last-Event-ID": lastEvent };
  const response = await request(`/api/runs/${run}/events`, { headers, signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  const parser = createParser({
    onEvent({ id, data }) {
      reply = withEvent(reply, JSON.parse(data));
      lastEvent = id ?? lastEvent;
    },
  });
  let pause: ReturnType<typeof setTimeout> | undefined;
  function show() {
    clearTimeout(pause);
    pause = undefined;
    note(run, { reply, lastEvent, outOfTouch: false });
  }
  try {
    // One update for each chunk at most, which in a replay may hold hundreds of events.
    while (reader && !signal.aborted) {
      // A workflow's events come faster than they can be drawn, and the more so as it grows.
      if (reply.nodes) pause ??= setTimeout(show, LEAST_PAUSE_MS + reply.parts.length);
      else show();
      const { done, value } = await reader.read();
      if (done) return;
      parser.feed(value);
    }
  } finally {
    if (pause) show();
  }
}
