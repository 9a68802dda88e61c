import { afterEach, expect, test, vi } from "vitest";
import { follow, useFollowed } from "./follow";

const stream = (first, ...events) =>
  new Response(
    events.map((event, at) => `id: ${first + at}\ndata: ${JSON.stringify(event)}\n\n`).join(""),
  );
const words = (delta) => ({ type: "TEXT_MESSAGE_CONTENT", messageId: "a", delta });

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

test("after a restart of the server it reads on from the last event", async () => {
  const server = vi
    .fn()
    .mockResolvedValueOnce(stream(1, { type: "TEXT_MESSAGE_START", messageId: "a" }, words("One ")))
    .mockRejectedValueOnce(new TypeError("Failed to fetch"))
    .mockResolvedValueOnce(
      stream(3, words("two"), { type: "RUN_FINISHED", result: { status: "done" } }),
    );
  vi.stubGlobal("fetch", server);
  vi.useFakeTimers();

  follow("run", new AbortController().signal);
  await vi.waitFor(() => expect(useFollowed.getState().run.outOfTouch).toBe(true));
  await vi.waitFor(async () => {
    await vi.runOnlyPendingTimersAsync();
    expect(useFollowed.getState().run.reply.ending).toBeDefined();
  });

  expect(server.mock.calls.map(([, { headers }]) => headers["Last-Event-ID"])).toEqual([
    "0",
    "2",
    "2",
  ]);
  expect(useFollowed.getState().run).toMatchObject({
    outOfTouch: false,
    reply: { parts: [{ text: "One two" }] },
  });
});

test("a workflow's quick events are drawn together, and its end at once", async () => {
  const { readable, writable } = new TransformStream();
  const server = writable.getWriter();
  const send = async (id, event) => server.write(await stream(id, event).bytes());
  vi.stubGlobal("fetch", async () => new Response(readable));
  vi.useFakeTimers();
  const drawn = () => useFollowed.getState().flow.reply;

  const following = follow("flow", new AbortController().signal);
  for (const id of [1, 2, 3]) {
    await send(id, { type: "ACTIVITY_SNAPSHOT", activityType: "node", messageId: id, content: {} });
  }
  await vi.advanceTimersByTimeAsync(50);
  expect(drawn().nodes).toBeUndefined();
  await vi.advanceTimersByTimeAsync(50);
  expect(Object.keys(drawn().nodes)).toEqual(["1", "2", "3"]);

  await send(4, { type: "RUN_FINISHED", result: { status: "done" } });
  await server.close();
  await following;
  expect(drawn().ending.status).toBe("done");
});

test("a run that is gone is reported, and not asked for for ever", async () => {
  vi.stubGlobal("fetch", async () => Response.json({ error: "No such run." }, { status: 404 }));
  await follow("gone", new AbortController().signal);
  expect(useFollowed.getState().gone.reply.ending.message).toBe("No such run.");
});
