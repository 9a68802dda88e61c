/** What a step opens to, picked out of its arguments and its result. */

import type { Step } from "./reply";

export type Section = { label: string; text: string };
export type Detail = { error?: string; sections: Section[]; raw: string };

type Fields = Record<string, unknown>;

export function detailOf(step: Step): Detail {
  const args = parsed(step.args);
  const result = parsed(step.result);
  const found = {
    Code: args.code,
    Script: args.script,
    Instructions: result.instructions,
    Text: result.text,
    // A script that prints JSON is talking to the next step, and not to a person.
    Output: result.data ? undefined : result.stdout,
    [step.state === "failed" ? "Error output" : "Warnings"]: result.stderr,
    [result.exit_code === undefined ? "Files" : "Files made"]: result.tree ?? lines(result.files),
    "Figures and their places": lines(result.traced, placed),
  };
  return {
    error: typeof result.error === "string" ? result.error : undefined,
    sections: Object.entries(found).flatMap(([label, text]) =>
      typeof text === "string" && text.trim() ? [{ label, text: text.trimEnd() }] : [],
    ),
    raw: JSON.stringify({ tool: step.tool, arguments: args, result }, null, 2),
  };
}

function placed({ text, label, place }: Fields): string {
  return `${text}: ${label} (${place})`;
}

function lines(items: unknown, line: (item: Fields) => string = String): string | undefined {
  return Array.isArray(items) ? items.map(line).join("\n") : undefined;
}

function parsed(json = ""): Fields {
  try {
    return JSON.parse(json) ?? {};
  } catch {
    return {};
  }
}
