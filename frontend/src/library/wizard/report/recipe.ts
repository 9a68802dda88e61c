/** Changes to a report's recipe that keep it whole. */

import type { Schemas } from "../../../api/client";
import { capitalised } from "../../../wording";

export type Recipe = Schemas["Recipe-Output"];
export type Value = Schemas["ReportValue-Output"];
export type Total = Schemas["ReportTotal-Output"];
export type Offer = Schemas["SampleOffer"];

export type StepProps = {
  /** The draft's own, which holds its samples and its template. */
  conversation: string;
  recipe: Recipe | null;
  onChange: (recipe: Recipe) => void;
};

export type PartProps = { recipe: Recipe; onChange: (recipe: Recipe) => void };

export const MOST = { values: 30, totals: 12, groups: 6, checks: 30 };
export const LONGEST_NAME = 60;

export const EMPTY: Recipe = {
  values: [],
  totals: [],
  groups: [],
  checks: [],
  period: "",
  counted: "",
  lists_each: true,
  month_first: null,
  format: "docx",
  template: null,
};

const MOST_PLACES = 20;
const GROUPS_UNASKED = 3;

export const isNumber = ({ kind }: Value) => ["number", "count", "precise"].includes(kind);
export const isDated = ({ kind }: Value) => kind === "date" || kind === "month";

/** For a menu. */
export function namesOf(parts: { id: string; name: string }[]): [string, string][] {
  return parts.map(({ id, name }) => [id, name]);
}

/** What the report counts. */
export const thingOf = ({ values }: Recipe) =>
  values.some((one) => one.is_column) ? "row" : "document";

/** What a count of those that have the value counts, which may not be what the report does. */
export const thingWith = ({ is_column }: Value) => (is_column ? "row" : "document");

/** With the total or the grouping that it most likely calls for. */
export function withValue(recipe: Recipe, offer: Offer): Recipe {
  const { values, totals, groups, period } = recipe;
  const id = freeId(offer.value.id, values);
  const value = { ...offer.value, id, name: free(offer.value.name, values) };
  const total = offer.total && {
    ...offer.total,
    id: freeId(id, totals),
    name: free(offer.total.name, totals),
    of: id,
  };
  const isSecondDate = isDated(value) && values.some(isDated);
  const group = groups.length < GROUPS_UNASKED && !isSecondDate ? offer.group : null;
  return {
    ...recipe,
    values: [...values, value],
    totals: total && totals.length < MOST.totals ? [...totals, total] : totals,
    groups: group ? [...groups, { ...group, by: id }] : groups,
    period: period || (isDated(value) && !isSecondDate ? value.id : ""),
  };
}

/** `value` is then also found wherever `other` is. */
export function withLabelsOf(recipe: Recipe, value: Value, other: Value): Recipe {
  return changed(recipe, value, {
    labels: distinct([...value.labels, ...other.labels]),
    places: distinct([...value.places, ...other.places]).slice(-MOST_PLACES),
    beside: distinct([...value.beside, ...other.beside]),
    of_range: value.of_range ?? other.of_range,
  });
}

/** Where a label was pointed at goes with it. With no label left, the value stays as it was. */
export function relabelled(value: Value, typed: string[]): Value {
  const labels = distinct(typed.map((one) => one.trim().replace(/\s*:$/, "")).filter(Boolean));
  const gone = value.labels.filter((one) => !labels.includes(one));
  const places = value.places.filter(
    (place) => !gone.some((label) => Object.values(place).join(" ").includes(label)),
  );
  return labels.length ? { ...value, labels, places } : value;
}

/** A total that was named after the value follows its name. */
export function changed(recipe: Recipe, value: Value, change: Partial<Value>): Recipe {
  const next = { ...value, ...change };
  if (!isNumber(next)) next.unit = "";
  const rest = isNumber(next) === isNumber(value) ? recipe : unused(recipe, value.id);
  const values = recipe.values.map((one) => (one.id === value.id ? next : one));
  const totals = rest.totals.map((one) =>
    one.name === nameFor(one, recipe) ? { ...one, name: nameFor(one, { ...recipe, values }) } : one,
  );
  return {
    ...rest,
    totals,
    values,
    period: rest.period === value.id && !isDated(next) ? "" : rest.period,
  };
}

export function withoutValue(recipe: Recipe, { id }: Value): Recipe {
  return { ...unused(recipe, id), values: recipe.values.filter((one) => one.id !== id) };
}

export function withTotal(recipe: Recipe): Recipe {
  const { totals } = recipe;
  const total: Total = { id: freeId("total", totals), name: "", how: "count", of: "", over: "" };
  return {
    ...recipe,
    totals: [...totals, { ...total, name: free(nameFor(total, recipe), totals) }],
  };
}

/** Its name follows what it is, until the person gives it one. */
export function withTotalChanged(recipe: Recipe, total: Total, change: Partial<Total>): Recipe {
  const numbers = recipe.values.filter(isNumber).map(({ id }) => id);
  const next = { ...total, ...change };
  if (next.how !== "count" && !numbers.includes(next.of)) next.of = numbers[0] ?? "";
  if (change.how === "count") next.of = "";
  next.over = divides(next) ? next.over || (numbers.find((id) => id !== next.of) ?? "") : "";
  const others = recipe.totals.filter((one) => one !== total);
  if (!("name" in change) && total.name === free(nameFor(total, recipe), others)) {
    next.name = free(nameFor(next, recipe), others);
  }
  return { ...recipe, totals: recipe.totals.map((one) => (one === total ? next : one)) };
}

export const divides = ({ how }: Total) => how === "ratio" || how === "percentage";

function nameFor({ how, of, over }: Total, recipe: Recipe): string {
  const { values, counted } = recipe;
  const [name = "", under = ""] = [of, over].map((id) => values.find((v) => v.id === id)?.name);
  const value = values.find(({ id }) => id === of);
  const isOfThings = !value || thingWith(value) === thingOf(recipe);
  const things = isOfThings ? capitalised(counted || `${thingOf(recipe)}s`) : "Documents";
  return {
    sum: name,
    mean: `Average ${inSentence(name)}`,
    count: name ? `${things} with ${inSentence(name)}` : things,
    lowest: `Lowest ${inSentence(name)}`,
    highest: `Highest ${inSentence(name)}`,
    ratio: `${name} per ${inSentence(under)}`,
    percentage: `${name} as a share of ${inSentence(under)}`,
  }[how];
}

const inSentence = (name: string) => (/.\p{Lu}/u.test(name) ? name : name.toLowerCase());

function unused(recipe: Recipe, id: string): Recipe {
  return {
    ...recipe,
    totals: recipe.totals.filter(({ of, over }) => of !== id && over !== id),
    groups: recipe.groups.filter(({ by }) => by !== id),
    checks: recipe.checks.filter(({ of, other }) => of !== id && other !== id),
    period: recipe.period === id ? "" : recipe.period,
  };
}

function free(name: string, taken: { name: string }[]): string {
  const names = taken.map((one) => one.name.toLowerCase());
  let found = name;
  for (let n = 2; names.includes(found.toLowerCase()); n++) found = `${name} ${n}`;
  return found;
}

const freeId = (id: string, taken: { id: string }[]) =>
  free(
    id,
    taken.map((one) => ({ name: one.id })),
  );

function distinct<T>(items: T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}
