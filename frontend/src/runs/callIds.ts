/** A workflow's call is named for its step: `read[2]#3`, `read#fallback`, `report/read`. */

/** The step that made it, in the workflow that was started. */
export const stepOf = (call: string) => call.replace(/[[#/].*/, "");

/** How many called skills it is inside. */
export const depthOf = (call: string) => call.split("/").length - 1;

/** Which try it was, unless it was the first. */
export function attemptOf(call: string): string | undefined {
  const attempt = call.match(/#(\d+|fallback)$/)?.[1];
  return attempt && (attempt === "fallback" ? "Fallback" : `Attempt ${attempt}`);
}
