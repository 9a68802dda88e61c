import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { IconButton } from "../controls/Button";
import { warn } from "../shell/Notices";

/** With `html`, Word and Outlook paste tables and headings as they look here. */
type Copied = { text: string; html?: string };

const TICK_MS = 2000;

export function CopyButton({ content, label = "Copy" }: { content: () => Copied; label?: string }) {
  const [isDone, setDone] = useState(false);
  useEffect(() => {
    if (!isDone) return;
    const tick = setTimeout(setDone, TICK_MS, false);
    return () => clearTimeout(tick);
  }, [isDone]);

  function onClick() {
    if (copy(content())) setDone(true);
    else warn("This browser would not copy that. Select it, and copy it by hand.");
  }
  return (
    <IconButton icon={isDone ? Check : Copy} label={isDone ? "Copied" : label} onClick={onClick} />
  );
}

/** Browsers give `navigator.clipboard` only to https and localhost, and not to an office's LAN. */
function copy({ text, html }: Copied): boolean {
  const over = new AbortController();
  const until = { signal: over.signal };
  // Safari copies with nothing selected only if this is claimed.
  addEventListener("beforecopy", (event) => event.preventDefault(), until);
  document.addEventListener(
    "copy",
    (event) => {
      event.preventDefault();
      event.clipboardData?.setData("text/plain", text);
      if (html) event.clipboardData?.setData("text/html", html);
    },
    until,
  );
  const isCopied = document.execCommand("copy");
  over.abort();
  return isCopied;
}
