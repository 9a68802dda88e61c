/** What may be typed at the end of some SkillScript, going by the braces that are still open. */

export type Place =
  | { wants: "tool" | "skill" | "type" | "statement" | "setting" }
  | { wants: "argument"; tool: string; given: string[] };

type Block = { heading: string; text: string };

const NOT_CODE = /"(?:[^"\\\n]|\\.)*"?|(?:#|\/\/).*/g;
const BEGUN = /[\w-]*$/;

export function placeAfter(source: string): Place | undefined {
  const code = source.replace(NOT_CODE, (found) => (found.startsWith('"') ? '""' : "#"));
  if (/(""|#)$/.test(code)) return undefined;
  const [inner, outer] = openBlocks(code.replaceAll("#", "")).reverse();
  if (!inner || !outer) return undefined;
  const before = inner.text.slice(0, inner.text.length - (source.match(BEGUN)?.[0].length ?? 0));
  const isCall = /\b(step\s+\w+|fallback\s*:)$/.test(inner.heading);
  const called = isCall && before.match(/\b(tool|skill)\s*:\s*$/)?.[1];
  if (called) return { wants: called as "tool" | "skill" };
  if (/\b(input|output)\s*:\s*\w+\s*\($/.test(before)) return { wants: "type" };
  if (!/(^|[\n,])[ \t]*$/.test(before)) return undefined;
  if (/\bargs\s*:$/.test(inner.heading)) {
    const tool = outer.text.match(/\btool\s*:\s*([\w-]+)/)?.[1];
    const given = [...before.matchAll(/(\w+)\s*:/g)].map(([, name = ""]) => name);
    return tool ? { wants: "argument", tool, given } : undefined;
  }
  if (isCall) return { wants: "setting" };
  return /([:,[]|^|\bapproval\s+\w+)$/.test(inner.heading) ? undefined : { wants: "statement" };
}

/** Outermost first, each with the words before its brace and its own text, less what it holds. */
function openBlocks(code: string): Block[] {
  const open: Block[] = [{ heading: "", text: "" }];
  for (const piece of code.split(/([{}[\]])/)) {
    const inner = open.at(-1) as Block;
    if (piece === "{") open.push({ heading: inner.text.slice(-200).trimEnd(), text: "" });
    else if (piece === "[") open.push({ heading: "[", text: "" });
    else if (piece !== "}" && piece !== "]") inner.text += piece;
    else if (open.length > 1) open.pop();
  }
  return open;
}
