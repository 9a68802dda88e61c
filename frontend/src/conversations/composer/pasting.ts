import type { ClipboardEvent } from "react";
import { attach } from "../../files/uploads";

export function attachPasted(event: ClipboardEvent) {
  const { files, types } = event.clipboardData;
  // Word and Excel put a picture of the selection beside its text, and the text is what is meant.
  const isSelection = types.includes("text/html") && types.includes("text/plain");
  if (!files.length || isSelection) return;
  event.preventDefault();
  attach([...files].map((file) => ({ path: nameOf(file), file })));
}

/** Browsers call every screenshot "image.png", so each would replace the one before. */
function nameOf({ name }: File): string {
  const time = new Date().toLocaleString("sv").replaceAll(":", ".");
  return name.replace(/^image(?=\.\w+$)/, `Pasted ${time}`);
}
