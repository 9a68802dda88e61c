/** SkillScript, for people who do not write it. */

import { duration, inWords } from "../../wording";
import type { GraphNode } from "./layout";

const TOKEN =
  /f?"(?:[^"\\]|\\.)*"|[=!]= null\b|[=!<>]=?|(?:not )?in \[?|-?\d[\w.+-]*|[\w.-]+|\[\]?|\]/g;
const PHRASES = new Map(
  Object.entries({
    "== null": "is empty",
    "!= null": "is not empty",
    "==": "is",
    "!=": "is not",
    ">": "is more than",
    ">=": "is at least",
    "<": "is less than",
    "<=": "is at most",
    "in [": "is one of ",
    "not in [": "is none of ",
    "in ": "is in ",
    "not in ": "is not in ",
    "[]": "an empty list",
    "[": "",
    "]": "",
    true: "yes",
    false: "no",
    null: "nothing",
  }),
);

/** A value or a condition, which the graph has as source. */
export function spoken(source: string): string {
  return source.replace(TOKEN, (token) => {
    if (token.startsWith('"')) return `“${JSON.parse(token)}”`;
    if (token.startsWith('f"')) return `“${withBlanks(JSON.parse(token.slice(1)))}”`;
    return PHRASES.get(token) ?? (/^-?\d/.test(token) ? token : nameInWords(token));
  });
}

/** Every script's result is under `data`, which tells a reader nothing. */
const nameInWords = (name: string) => name.replace(/\.data(?=\.)/, "").replace(/[._]+/g, " ");

function withBlanks(template: string): string {
  return template.replace(/\{\{|\}\}|\{([^}]*)\}/g, (found, name?: string) =>
    name ? `‹${nameInWords(name.trim())}›` : found.charAt(0),
  );
}

export function titleOf({ kind, label, value, item, output }: GraphNode): string {
  if (kind === "case") return value === "true" ? label : `If ${spoken(value ?? "")}`;
  if (kind === "for") return `For each ${nameInWords(item ?? "")} in ${spoken(value ?? "")}`;
  return kind === "set" ? `Set ${nameInWords(output ?? "")}` : label;
}

/** What a step, or its fallback, does. */
export function actionOf({ tool, skill, arguments: given, value }: Action): string {
  if (skill) return `Runs the skill ${skill}`;
  if (!tool) return spoken(value ?? "");
  const script = tool === "run_script" && given.script?.match(/([^/"]+)"$/)?.[1];
  if (script) return `Runs ${script}`;
  const name = inWords(tool.replace("__", ": "));
  return name.replace(/\b(http|llm)\b|\bp(?=ython)/gi, (letters) => letters.toUpperCase());
}

type Action = NonNullable<GraphNode["fallback"]>;

export function retryInWords({ attempts, backoff, delay }: NonNullable<GraphNode["retry"]>) {
  const growing = backoff === "fixed" ? "" : " at first, and longer each time";
  return `Up to ${attempts}, with a pause of ${duration(1000 * delay)}${growing}`;
}
