/** A tool's arguments as the fields of a form, and what is typed there as its arguments. */

import { isRecord } from "../../json";
import { inWords } from "../../wording";
import { items, resolved, type Schema } from "./arguments";

export type ToolField = {
  name: string;
  about: string;
  isRequired: boolean;
  /** What the tool takes if it is left out. */
  usual: string;
  control: "text" | "path" | "number" | "choice" | "lines" | "pairs" | "data";
  choices: unknown[];
  /** Every JSON type that it may be, and for a list those of its entries. */
  types: unknown[];
  entryTypes: unknown[];
};

const PATH = /^(path|file|folder)$/;

export function fieldsOf(root: Schema): ToolField[] {
  const branchesOf = (given: unknown) => {
    const schema = resolved(given, root);
    return [schema, ...items(schema.anyOf ?? schema.oneOf).map((one) => resolved(one, root))];
  };
  const typesOf = (branches: Schema[]) =>
    branches.flatMap(({ type }) => type ?? []).filter((type) => type !== "null");
  return Object.entries(isRecord(root.properties) ? root.properties : {}).map(([name, given]) => {
    const branches = branchesOf(given);
    const { description, default: usual } = resolved(given, root);
    const about = typeof description === "string" ? description : "";
    const types = typesOf(branches);
    const isFlag = types.length === 1 && types[0] === "boolean";
    const field = {
      name,
      about,
      isRequired: items(root.required).includes(name),
      usual: usual == null || typeof usual === "object" ? "" : spoken(usual),
      choices: isFlag ? [true, false] : branches.flatMap((one) => items(one.enum)),
      types,
      entryTypes: typesOf(branches.flatMap((one) => branchesOf(one.items))),
    };
    return { ...field, control: controlOf(field) };
  });
}

function controlOf(field: Omit<ToolField, "control">): ToolField["control"] {
  const { name, about, choices, types, entryTypes } = field;
  if (choices.length) return "choice";
  if (types.includes("array") && !entryTypes.some(isNested)) return "lines";
  if (types.includes("string")) {
    return PATH.test(name) || about.endsWith("the conversation's files.") ? "path" : "text";
  }
  if (types.length && types.every(isNumeric)) return "number";
  return types.includes("object") ? "pairs" : "data";
}

const isNested = (type: unknown) => type === "object" || type === "array";
const isNumeric = (type: unknown) => type === "integer" || type === "number";

export const spoken = (value: unknown) =>
  typeof value === "boolean" ? (value ? "Yes" : "No") : String(value);

/** One that is empty is left out. Throws a sentence if one cannot be read. */
export function argumentsFrom(fields: ToolField[], texts: Record<string, string>) {
  const filled = fields.filter(({ name }) => texts[name]?.trim());
  return Object.fromEntries(filled.map((one) => [one.name, read(one, texts[one.name] ?? "")]));
}

function read({ name, control, choices, types, entryTypes }: ToolField, text: string): unknown {
  const lines = text.split("\n").flatMap((line) => line.trim() || []);
  const data = parsed(text);
  switch (control) {
    case "choice":
      return choices.find((choice) => spoken(choice) === text);
    case "number":
      return Number(text);
    case "lines":
      if (Array.isArray(data)) return data;
      return entryTypes.includes("string") ? lines : lines.map((line) => parsed(line) ?? line);
    case "pairs":
      return isRecord(data) ? data : Object.fromEntries(lines.map((line) => pair(name, line)));
    case "data":
      if (data !== undefined || !types.length) return data ?? text;
      throw new Error(`“${inWords(name)}” cannot be read. Write it like [{"name": "value"}].`);
    default:
      return types.some(isNested) && data && typeof data === "object" ? data : text;
  }
}

function pair(field: string, line: string): [string, unknown] {
  const [, name, value = ""] = line.match(/^([^:=]+)[:=](.*)$/) ?? [];
  if (!name) throw new Error(`In “${inWords(field)}”, write “${line}” as name: value.`);
  const data = parsed(value);
  // "1.10" may be a version or a code, and must not come back as 1.1.
  return [
    name.trim(),
    typeof data === "number" && `${data}` !== value.trim() ? value.trim() : (data ?? value.trim()),
  ];
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
