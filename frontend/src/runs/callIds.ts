/** A workflow's call is named for its step: `read[2]#3`, `read#fallback`, `report/read`. */

import { groupedBy } from "../grouping";
import { inWords } from "../wording";

/** The step that made it, in the workflow that was started. */
export const stepOf = (call: string) => call.replace(/[[#/].*/, "");

/** How many called skills it is inside. */
export const depthOf = (call: string) => call.split("/").length - 1;

/** Which try it was, unless it was the first. */
export function attemptOf(call: string): string | undefined {
  const attempt = call.match(/#(\d+|fallback)$/)?.[1];
  return attempt && (attempt === "fallback" ? "Fallback" : `Attempt ${attempt}`);
}

/** Its step's name in words, with the round of each loop that it is in: "Read file, round 3". */
export function stepInWords(call: string): string {
  const own = call.slice(call.lastIndexOf("/") + 1);
  const rounds = [...own.matchAll(/\[(\d+)\]/g)].map(([, index]) => Number(index) + 1);
  return inWords(stepOf(own)) + (rounds.length ? `, round ${rounds.join(".")}` : "");
}

/** Further attempts, and a called skill's steps, move up to the call that they follow from. */
export function inFamilies<T extends { id: string }>(calls: T[]): T[] {
  return [...groupedBy(calls, ({ id }) => id.replace(/[#/].*/, "")).values()].flat();
}
