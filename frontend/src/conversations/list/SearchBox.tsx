import { Search } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { create } from "zustand";

const PAUSE_MS = 200;

/** It outlasts the menu on a phone, so that the next result can be tried. */
const useTyped = create(() => "");

/** What is in the box, once the typing pauses. */
export function useSearched(): string {
  const typed = useTyped().trim();
  const [searched, setSearched] = useState(typed);
  useEffect(() => {
    const pause = setTimeout(setSearched, PAUSE_MS, typed);
    return () => clearTimeout(pause);
  }, [typed]);
  return searched;
}

export function SearchBox() {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    function onShortcut(event: KeyboardEvent) {
      if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      input.current?.focus();
      input.current?.select();
    }
    addEventListener("keydown", onShortcut);
    return () => removeEventListener("keydown", onShortcut);
  }, []);
  return (
    <div className="relative">
      <Search className="pointer-events-none absolute top-3 left-2.5 text-soft" />
      <input
        ref={input}
        type="search"
        aria-label="Search conversations"
        aria-keyshortcuts="Control+K Meta+K"
        placeholder="Search conversations"
        maxLength={200}
        value={useTyped()}
        onChange={({ target }) => useTyped.setState(target.value, true)}
        className="input pl-9"
      />
    </div>
  );
}
