/** A tool's arguments as text that a person can edit, and back. */

import { inWords } from "../wording";

export type Arguments = Record<string, unknown>;

const isLines = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((one) => typeof one === "string" && !one.includes("\n"));

export function asText(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value === "boolean") return value ? "yes" : "no";
  return isLines(value) ? value.join("\n") : JSON.stringify(value, null, 2);
}

export function hintFor(value: unknown): string | undefined {
  if (typeof value === "boolean") return "Yes or no.";
  return isLines(value) ? "One on each line." : undefined;
}

/** Each text is read as the kind of value that it was. Throws a sentence if it cannot be. */
export function withEdits(given: Arguments, texts: Record<string, string>): Arguments {
  const edits = Object.entries(texts).map(([name, text]) => [name, read(name, given[name], text)]);
  return { ...given, ...Object.fromEntries(edits) };
}

function read(name: string, was: unknown, text: string): unknown {
  if (typeof was === "string") return text;
  if (isLines(was)) return text.split("\n").filter((line) => line.trim());
  const word = text.trim().toLowerCase();
  if (typeof was === "boolean" && ["yes", "no"].includes(word)) return word === "yes";
  try {
    return JSON.parse(text);
  } catch {
    if (was === null) return text;
    throw new Error(`“${inWords(name)}” cannot be read. Write it in the form that it had before.`);
  }
}
