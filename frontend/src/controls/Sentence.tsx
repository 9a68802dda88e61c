import { Children } from "react";

/** One of the server's, which puts a key or a command between backticks. */
export function Sentence({ children }: { children: string }) {
  const parts = children.split(/`([^`]+)`/).map((part, at) =>
    // biome-ignore lint/correctness/useJsxKeyInIterable: `toArray` gives each a key.
    at % 2 ? <code className="rounded bg-ink/6 px-1 text-[0.9em]">{part}</code> : part,
  );
  return Children.toArray(parts);
}
