import type { Ending } from "./reply";

const written = (count: number) => count.toLocaleString("en");

/** The tokens that a run used, its subagents' included. */
export function Usage({ ending }: { ending: Ending }) {
  if (!ending.tokens) return null;
  const { sent, cached, received } = ending.tokens;
  if (sent + received === 0) return null;
  return (
    <span className="text-xs text-soft">
      {written(sent)} tokens in{cached > 0 && ` (${written(cached)} cached)`}, {written(received)}{" "}
      out
    </span>
  );
}
