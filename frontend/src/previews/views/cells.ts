/** A cell's text and look, as Excel would show them. */

import { format, formatColor, isDateFormat } from "numfmt";
import type { CSSProperties } from "react";
import type { Schemas } from "../../api/client";
import { withFallback } from "./fonts";

type Cell = Schemas["GridCell"];
type Style = Schemas["CellStyle"];

const LENIENT = { throws: false };
const DAYS_TO_1904 = 1462;

export function columnName(number: number): string {
  const before = number > 26 ? columnName(Math.floor((number - 1) / 26)) : "";
  return before + String.fromCharCode(65 + ((number - 1) % 26));
}

export function cellText({ value, unworked }: Cell, style: Style, is1904 = false): string {
  if (typeof value !== "number" || unworked) {
    return typeof value === "boolean" ? String(value).toUpperCase() : String(value ?? "");
  }
  const pattern = style.format ?? "General";
  try {
    // Excel rounds a plain number to its column's width, but here the column widens.
    if (pattern === "General" && Number.isInteger(value)) return String(value);
    const isDay = is1904 && isDateFormat(pattern) && /[dy]/i.test(pattern);
    const text = format(pattern, isDay ? value + DAYS_TO_1904 : value);
    return /^#+$/.test(text) ? String(value) : text;
  } catch {
    return String(value);
  }
}

export function cellLook(cell: Cell | undefined, style: Style): CSSProperties {
  const isNumber = typeof cell?.value === "number";
  const byFormat = isNumber && style.format && formatColor(style.format, cell.value, LENIENT);
  const lines = [style.underline && "underline", style.struck && "line-through"];
  return {
    color: cell?.unworked
      ? "#626866"
      : (typeof byFormat === "string" && byFormat) || style.colour || undefined,
    background: style.fill ?? undefined,
    fontFamily: style.font ? withFallback(JSON.stringify(style.font)) : undefined,
    fontSize: style.size ? `${style.size}pt` : undefined,
    fontWeight: style.bold ? 700 : undefined,
    fontStyle: style.italic || cell?.unworked ? "italic" : undefined,
    textDecoration: lines.filter(Boolean).join(" ") || undefined,
    textAlign: style.horizontal ?? (isNumber ? "right" : undefined),
    textIndent: style.indent ? `${style.indent * 9}px` : undefined,
    verticalAlign: style.vertical ?? undefined,
    whiteSpace: style.wraps && !isNumber ? "pre-wrap" : undefined,
    // A number widens its column, since part of one would be misread.
    maxWidth: isNumber ? "none" : undefined,
    borderTop: style.top ?? undefined,
    borderRight: style.right ?? undefined,
    borderBottom: style.bottom ?? undefined,
    borderLeft: style.left ?? undefined,
  };
}
