/** Cells as a formula or a chart names them: B4, $B$2:$B$9, 'By month'!C:C, or a defined name. */

import type { Placed } from "./numbers";

const AREA = /^(?:(.+)!)?([A-Z]{1,3})(\d*)(?::([A-Z]{1,3})(\d*))?$/;

/** An area that names no sheet is on `ownSheet`. */
export function numbersIn(areas: string[], numbers: Placed[], ownSheet?: unknown): Placed[] {
  const tests = areas.map((area) => testFor(area, ownSheet));
  return numbers.filter(({ at = {} }) => tests.some((holds) => holds(at)));
}

function testFor(area: string, ownSheet: unknown): (at: NonNullable<Placed["at"]>) => boolean {
  const found = area.replace(/\$(?=[^!]*$)/g, "").match(AREA);
  if (!found) return (at) => at.name === area;
  const [, named, left = "", top, right = left, bottom = top] = found;
  const sheet = named?.replace(/^'(.*)'$/, (_, name) => name.replaceAll("''", "'")) ?? ownSheet;
  const [first, last] = [columnNumber(left), columnNumber(right)];
  return (at) =>
    at.sheet === sheet &&
    isBetween(at.column, first, last) &&
    isBetween(at.row, Number(top), Number(bottom) || Number.POSITIVE_INFINITY);
}

function columnNumber(name: string): number {
  return [...name].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
}

function isBetween(number: unknown, least: number, most: number): boolean {
  return typeof number === "number" && number >= least && number <= most;
}
