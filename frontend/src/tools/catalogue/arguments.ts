/** A tool's JSON Schema in plain words. A stranger may have written it, so nothing is assumed. */

import { isRecord } from "../../json";
import { capitalised } from "../../wording";

export type Argument = { name: string; kind: string; about: string };

export type Schema = Record<string, unknown>;

const MOST_DEPTH = 4;
const MOST_CHOICES = 8;
const KINDS = new Map<unknown, [one: string, several: string]>([
  ["string", ["text", "texts"]],
  ["integer", ["a whole number", "whole numbers"]],
  ["number", ["a number", "numbers"]],
  ["boolean", ["yes or no", "yes or no answers"]],
  ["object", ["a set of named values", "sets of named values"]],
  ["array", ["a list", "lists"]],
]);

export function argumentsOf(root: Schema): Argument[] {
  const required = items(root.required);
  return Object.entries(isRecord(root.properties) ? root.properties : {}).map(([name, given]) => {
    const schema = resolved(given, root);
    const kind = capitalised(kindsOf(schema, root, 0).join(" or ") || "anything");
    const usual = ["string", "number"].includes(typeof schema.default) && schema.default !== "";
    const need = usual ? `; ${schema.default} if left out` : ", optional";
    return {
      name,
      kind: `${kind}${required.includes(name) ? "" : need}.`,
      about: typeof schema.description === "string" ? schema.description : "",
    };
  });
}

function kindsOf(schema: Schema, root: Schema, depth: number, several = false): string[] {
  if (depth > MOST_DEPTH) return [];
  const choices = items(schema.enum).filter((one) => typeof one !== "object");
  if (choices.length) {
    const more = choices.length > MOST_CHOICES ? " and others" : "";
    return [`${several ? "any" : "one"} of ${choices.slice(0, MOST_CHOICES).join(", ")}${more}`];
  }
  const inner = (part: unknown, many: boolean) =>
    kindsOf(resolved(part, root), root, depth + 1, many);
  const own = [schema.type].flat().flatMap((type) => {
    const entries = type === "array" && !several && inner(schema.items, true).join(" or ");
    return entries ? `a list of ${entries}` : (KINDS.get(type)?.[several ? 1 : 0] ?? []);
  });
  const branches = items(schema.anyOf ?? schema.oneOf).slice(0, MOST_CHOICES);
  const kinds = new Set([...own, ...branches.flatMap((branch) => inner(branch, several))]);
  if (kinds.has("a number")) kinds.delete("a whole number");
  if (kinds.has("numbers")) kinds.delete("whole numbers");
  return [...kinds].slice(0, MOST_CHOICES);
}

export function resolved(schema: unknown, root: Schema): Schema {
  if (!isRecord(schema)) return {};
  if (typeof schema.$ref !== "string") return schema;
  const steps = schema.$ref.split("/").slice(1);
  const found = steps.reduce<unknown>((part, step) => isRecord(part) && part[step], root);
  return isRecord(found) ? { ...found, ...schema } : schema;
}

export function items(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
