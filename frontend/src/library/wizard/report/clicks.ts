/** What a click in a sample does to the recipe, and what the person is told of it. */

import { isSame } from "../draft/merging";
import {
  isDated,
  isNumber,
  MOST,
  type Offer,
  type Recipe,
  type Value,
  withLabelsOf,
  withoutValue,
  withValue,
} from "./recipe";

export type Outcome = {
  recipe: Recipe;
  text: string;
  /** The one cell, where a click in it has added its whole column. */
  instead?: Offer;
};

/** The value that already reads what is offered. */
export function holderOf({ values }: Recipe, { value: offered }: Offer): Value | undefined {
  const isAt = ({ places }: Value) =>
    offered.places.every((place) => places.some((one) => isSame(one, place)));
  return values.find((one) => isNamesake(one, offered) && isAt(one));
}

/** `offers` are the likeliest first, and `inSample` is all that the sample has. */
export function toggled(recipe: Recipe, offers: Offer[], inSample: Offer[]): Outcome {
  const [offer, ...others] = offers;
  const holder = offers.map((one) => holderOf(recipe, one)).find(Boolean);
  if (holder) return { recipe: withoutValue(recipe, holder), text: `Took out ${holder.name}.` };
  if (!offer) return { recipe, text: "" };

  // One label in two samples is one value, but twice in one sample it is two.
  const isHere = (value: Value) => inSample.some((one) => holderOf(recipe, one) === value);
  const namesake = recipe.values.find((one) => isNamesake(one, offer.value) && !isHere(one));
  if (namesake) return taught(recipe, namesake, offers);
  if (recipe.values.length >= MOST.values) {
    return { recipe, text: `A report reads up to ${MOST.values} values. Take one out first.` };
  }
  const next = withValue(recipe, offer);
  const instead = others.find(({ value }) => !value.is_column);
  return { recipe: next, text: whatWasAdded(recipe, next), instead };
}

/** The person says that this is where a sample has `value`. */
export function taught(recipe: Recipe, value: Value, offers: Offer[]): Outcome {
  const offer = offers.find((one) => fits(one.value, value));
  if (!offer) return { recipe, text: `That is not the same kind of thing as ${value.name}.` };
  const holder = holderOf(recipe, offer);
  if (holder && holder.id !== value.id) return { recipe, text: `That is ${holder.name}.` };
  const text = `${value.name} is now also read from “${offer.value.labels[0]}”.`;
  return { recipe: withLabelsOf(recipe, value, offer.value), text };
}

function whatWasAdded(before: Recipe, { values, totals, groups }: Recipe): string {
  const [value, total] = [values.at(-1), totals[before.totals.length]];
  const added = `Added ${value?.is_column ? "the column " : ""}${value?.name}`;
  if (total) return `${added}, with its ${total.how === "mean" ? "average" : "total"}.`;
  return groups.length > before.groups.length ? `${added}, to group by.` : `${added}.`;
}

function isNamesake(one: Value, offered: Value): boolean {
  const label = offered.labels[0]?.toLowerCase();
  const isCalledSo = one.labels.some((each) => each.toLowerCase() === label);
  return isCalledSo && one.is_column === offered.is_column;
}

/** Anything can be read as text. */
function fits(offered: Value, value: Value): boolean {
  const isAlike = isDated(value) ? offered.kind === value.kind : isNumber(offered);
  return offered.is_column === value.is_column && (isAlike || value.kind === "text");
}
