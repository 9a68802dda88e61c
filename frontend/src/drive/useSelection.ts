import { useRef, useState } from "react";

/** Which of these paths are ticked. One that leaves the list is no longer selected. */
export function useSelection(paths: string[]) {
  const [ticked, setTicked] = useState(new Set<string>());
  const last = useRef("");
  const selected = paths.filter((path) => ticked.has(path));

  function toggle(path: string, isRange: boolean) {
    const [from, to] = [paths.indexOf(last.current), paths.indexOf(path)];
    const range =
      isRange && from >= 0 ? paths.slice(Math.min(from, to), Math.max(from, to) + 1) : [path];
    const next = new Set(selected);
    for (const one of range) next[ticked.has(path) ? "delete" : "add"](one);
    last.current = path;
    setTicked(next);
  }

  return {
    selected,
    has: (path: string) => ticked.has(path),
    toggle,
    selectAll: () => setTicked(new Set(paths)),
    clear: () => setTicked(new Set()),
  };
}
