/** An import outlasts a reload of the page, as it does on the server. */

import { resume, type Stage, useImport } from "./flow";
import type { Row } from "./picks";

const KEY = "dabhand.import";

addEventListener("pagehide", () => {
  const now = useImport.getState();
  // The offer has each skill already, and a thousand of them twice would not fit.
  const rows = "rows" in now ? now.rows.map((row) => ({ ...row, skill: null })) : undefined;
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ ...now, rows }));
  } catch {
    // It is too large to keep, or nothing may be kept.
  }
});

export function restoreImport() {
  const kept = takeKept();
  if (kept?.stage === "taken") useImport.setState(kept, true);
  if (kept?.stage === "picking" || kept?.stage === "taking") {
    const { offer } = kept;
    const rows = offer.skills.map((skill, at) => ({ ...kept.rows[at], skill }) as Row);
    // Some browsers break off the request first, which looks like a failure.
    if (kept.stage === "taking" || kept.error) void resume({ offer, rows });
    else useImport.setState({ stage: "picking", offer, rows }, true);
  }
}

function takeKept(): Stage | null {
  try {
    const kept = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    return JSON.parse(kept ?? "null");
  } catch {
    return null;
  }
}
