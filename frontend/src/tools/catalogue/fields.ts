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
  control: "text" | "path" | "number" | "choice" | "lines" | "pairs" | "data" | "group" | "groups";
  /** For a list, those of its entries. */
  choices: unknown[];
  /** Every JSON type that it may be, and for a list those of its entries. */
  types: unknown[];
  entryTypes: unknown[];
  /** The fields of a group. They are worked out late, since a schema may refer to itself. */
  parts: () => ToolField[];
};

/** What is in a form, by name. A group is a form within it. */
export type Filled = { [name: string]: string | Filled[] };

/** An argument may be called "constructor". */
export function typedIn(filled: Filled, name: string): string {
  return typeof filled[name] === "string" ? filled[name] : "";
}

export function groupsIn(filled: Filled, { name, isRequired }: ToolField): Filled[] {
  return Array.isArray(filled[name]) ? filled[name] : isRequired ? [{}] : [];
}

const PATH = /^(path|file|folder)$/;
const MOST_DEPTH = 3;

/** Those that must be given come first. */
export function fieldsOf(root: Schema, of = root, depth = 0): ToolField[] {
  const branchesOf = (given: unknown) => {
    const schema = resolved(given, root);
    const branches = items(schema.anyOf ?? schema.oneOf ?? schema.allOf);
    return [schema, ...branches.map((one) => resolved(one, root))];
  };
  const typesOf = (branches: Schema[]) =>
    branches.flatMap(({ type }) => type ?? []).filter((type) => type !== "null");
  const fields = Object.entries(propertiesOf(of)).map(([name, given]) => {
    const branches = branchesOf(given);
    const entries = branches.flatMap((one) => branchesOf(one.items));
    const { description, default: usual } = resolved(given, root);
    const types = typesOf(branches);
    const kinds = types.includes("array") ? entries : branches;
    const shapes = kinds.filter((one) => Object.keys(propertiesOf(one)).length);
    const shape = shapes.length === 1 && depth < MOST_DEPTH ? shapes[0] : undefined;
    const isFlag = types.length === 1 && types[0] === "boolean";
    const field = {
      name,
      about: typeof description === "string" ? description : "",
      isRequired: items(of.required).includes(name),
      usual: usual == null || isRecord(usual) ? "" : [usual].flat().map(spoken).join(", "),
      choices: isFlag ? [true, false] : kinds.flatMap((one) => items(one.enum)),
      types,
      entryTypes: typesOf(entries),
      parts: () => (shape ? fieldsOf(root, shape, depth + 1) : []),
    };
    return { ...field, control: controlOf(field, Boolean(shape)) };
  });
  return fields.sort((one, other) => +other.isRequired - +one.isRequired);
}

const propertiesOf = ({ properties }: Schema) => (isRecord(properties) ? properties : {});

function controlOf(field: Omit<ToolField, "control">, hasParts: boolean): ToolField["control"] {
  const { name, about, choices, types, entryTypes } = field;
  if (hasParts) return types.includes("array") ? "groups" : "group";
  if (types.includes("array") && !entryTypes.some(isNested)) return "lines";
  if (choices.length) return "choice";
  if (types.includes("string")) {
    return PATH.test(name) || about.endsWith("the conversation's files.") ? "path" : "text";
  }
  if (types.length && types.every(isNumeric)) return "number";
  return types.includes("object") ? "pairs" : "data";
}

const isNested = (type: unknown) => type === "object" || type === "array";
const isNumeric = (type: unknown) => type === "integer" || type === "number";

export function spoken(value: unknown): string {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** One that is empty is left out. Throws a sentence if one cannot be read. */
export function argumentsFrom(fields: ToolField[], filled: Filled): Record<string, unknown> {
  const values = fields.map((field) => [field.name, valueIn(field, filled)]);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

function valueIn(field: ToolField, filled: Filled): unknown {
  if (field.control === "group" || field.control === "groups") {
    const groups = groupsIn(filled, field).map((one) => argumentsFrom(field.parts(), one));
    return field.control === "groups" && (groups.length || field.isRequired) ? groups : groups[0];
  }
  const text = typedIn(filled, field.name);
  return text.trim() ? read(field, text) : undefined;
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
