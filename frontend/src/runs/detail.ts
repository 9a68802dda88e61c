/** What a step opens to, picked out of its arguments and its result. */

import type { Schemas } from "../api/client";
import { isRecord } from "../json";
import type { Denial } from "../tools/permissions/denials";
import { fileSize } from "../wording";
import { outline } from "./outline";
import type { Step } from "./reply";

export type Section = { label: string; text: string };
export type Detail = {
  error?: string;
  denied: Denial[];
  sections: Section[];
  traffic?: string;
  raw: string;
};

type Fields = Record<string, unknown>;
type Told = Pick<Step, "tool" | "isAdded" | "isBare" | "state" | "args" | "result">;

/** Without parsing a result that may be large. Inside a JSON string, the quotes would be escaped. */
export function wasRefused(step: Step): boolean {
  return step.result?.includes('"denied":[{"capability":') ?? false;
}

export function detailOf(step: Told): Detail {
  const args = parsed(step.args);
  // No key of a bare value means anything here, not even `error`.
  const isBare = step.isBare && step.state === "done";
  const result: Fields = isBare ? { data: parsed(step.result) } : parsed(step.result);
  const error = result.is_error ? result.text : result.error;
  const denied: Denial[] = Array.isArray(result.denied) ? result.denied : [];
  const found = {
    ...(step.isAdded || step.isBare
      ? { Given: Object.keys(args).length > 0 && outline(args), Result: !error && answer(result) }
      : { Code: args.code, Command: args.command, Script: args.script, Text: result.text }),
    ...(step.tool === "write_file" && { Written: args.content }),
    ...(step.tool === "edit_file" && { Before: args.old, After: args.new }),
    Instructions: result.instructions,
    // A script that prints JSON is talking to the next step, and not to a person.
    Output: result.data ? undefined : result.stdout,
    [step.state === "failed" ? "Error output" : "Warnings"]: without(denied, result.stderr),
    [result.exit_code === undefined ? "Files" : "Files made"]: result.tree ?? lines(result.files),
    Passages: step.tool === "search_documents" && lines(result, passage),
    "Figures and their places": lines(result.traced, placed),
  };
  return {
    error: typeof error === "string" ? error : undefined,
    denied,
    traffic: traffic(result.network),
    sections: Object.entries(found).flatMap(([label, text]) =>
      typeof text === "string" && text.trim() ? [{ label, text: text.trimEnd() }] : [],
    ),
    raw: JSON.stringify({ tool: step.tool, arguments: args, result }, null, 2),
  };
}

/** For someone who has just typed the arguments, and who is owed some result whatever the tool. */
export function resultOf(step: Omit<Told, "args">): Detail & { made: string[] } {
  const detail = detailOf({ ...step, args: "", isAdded: true });
  const result = parsed(step.result);
  const made = result.exit_code !== undefined && Array.isArray(result.files) ? result.files : [];
  const sections = detail.sections.filter(({ label }) => label !== "Files made");
  if (!sections.length && !detail.error && result.exit_code === undefined) {
    sections.push({ label: "Result", text: outline(result) });
  }
  return { ...detail, sections, made };
}

/** In a chat. A tool that has no sections of its own shows all that it was given and gave. */
export function anyDetailOf(step: Told): Detail {
  const detail = detailOf(step);
  if (detail.sections.length) return detail;
  const result =
    step.state === "done" && !ranCode(parsed(step.result)) ? parsed(step.result) : null;
  return {
    ...detail,
    sections: [...whole("Given", parsed(step.args)), ...whole("Result", result)],
  };
}

/** A call as the log has it, with nothing left out. */
export function recordOf({ tool, arguments: args, result, error }: Schemas["LogEntry"]): Detail {
  const state = error ? "failed" : "done";
  const told = ranCode(result) && resultOf({ tool, state, result: JSON.stringify(result) });
  return {
    error: error ?? undefined,
    denied: told ? told.denied : [],
    sections: [...whole("Given", args), ...(told ? told.sections : whole("Result", result))],
    raw: JSON.stringify({ tool, arguments: args, result }, null, 2),
  };
}

const ranCode = (result: unknown) =>
  isRecord(result) && "exit_code" in result && "stdout" in result;

/** Less the fields that are empty. */
function whole(label: string, value: unknown): Section[] {
  const fields =
    isRecord(value) && Object.entries(value).filter(([, one]) => one !== null && one !== "");
  if (value === null || (fields && !fields.length)) return [];
  return [{ label, text: outline(fields ? Object.fromEntries(fields) : value) }];
}

/** Text that was written for a person is preferred to the data. */
function answer({ text, data }: Fields): unknown {
  const isProse = typeof text === "string" && /^\s*[^\s[{]/.test(text);
  return isProse || data == null ? text : outline(data);
}

/** Each denial is also written to the error output, for the model. */
function without(denied: Denial[], stderr: unknown): string {
  const text = typeof stderr === "string" ? stderr : "";
  return denied.reduce((rest, { message }) => rest.replace(`Denied: ${message}`, ""), text);
}

function traffic(network: unknown): string | undefined {
  if (!isRecord(network) || !(network.sent || network.received)) return undefined;
  const [sent, received] = [network.sent, network.received].map((size) => fileSize(Number(size)));
  return `Sent ${sent} and received ${received} over the network.`;
}

function placed({ text, label, place }: Fields): string {
  return `${text}: ${label} (${place})`;
}

function passage({ path, place, text }: Fields): string {
  return `${path}, ${place}\n${text}\n`;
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
