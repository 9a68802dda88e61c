"""Putting values and formulas in cells."""

import re
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from itertools import product
from math import isfinite
from typing import Any

from openpyxl.formula.tokenizer import TokenizerError
from openpyxl.formula.translate import Translator

from book import Book
from dabhand_kit import figures
from dabhand_kit.outline.parsing import text
from dabhand_kit.references import REFERENCE
from dabhand_kit.workbook.areas import Area, address
from dabhand_kit.workbook.calculation import MISWRITTEN
from dabhand_kit.workbook.engine import serial
from settling import settled_formula

_LONGEST_TEXT = 32_767


def set_cells(book: Book, cells: dict[str, Any], sheet: str | None = None) -> None:
    for place, given in cells.items():
        name, area = book.locate(place, sheet)
        if isinstance(given, str) and given.startswith("="):
            write_formula(book, name, area, given)
        else:
            enter(book, name, area, given)


def enter(book: Book, sheet: str, area: Area, given: Any) -> None:
    """As if it were typed: "12.5" is a number, unless the cell is one for text."""
    is_figure = isinstance(given, str) and REFERENCE.fullmatch(given)
    write(book, sheet, area, value_of(given), given if is_figure else None)
    is_number = isinstance(given, str) and re.fullmatch(r"-?(0|[1-9]\d{0,14})(\.\d+)?", given)
    if is_number and book.format_at(sheet, area.left, area.top) != "@":
        write(book, sheet, area, Decimal(given))


def value_of(given: Any) -> Any:
    """What a value in JSON stands for. Text is a date only if it is written 2026-03-31."""
    if isinstance(given, dict) and [*given] == ["text"]:
        return text(given["text"])
    if isinstance(given, list | dict):
        raise ValueError("A cell holds one value. Use `add_rows` for rows.")
    if not isinstance(given, str):
        return given
    if REFERENCE.fullmatch(given):
        return figures.get(given).value
    if re.fullmatch(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d)?)?", given):
        with suppress(ValueError):
            return (datetime if ":" in given else date).fromisoformat(given)
    return given


def write(book: Book, sheet: str, area: Area, value: Any, reference: str | None = None) -> None:
    area = _visible(book, sheet, area)
    change = {"kind": "set_value", "sheet": sheet, "value": stored(value, book.epoch)}
    book.change_all({**change, "address": cell} for cell in area.addresses())
    for column, row in product(area.columns, area.rows) if reference else ():
        book.claim(sheet, column, row, reference)
    if isinstance(value, date) and book.format_at(sheet, area.left, area.top) in ("General", "@"):
        book.set_number_format(sheet, area, "d mmm yyyy" + " hh:mm" * isinstance(value, datetime))
    book.written.append((sheet, area))


def write_formula(book: Book, sheet: str, area: Area, formula: str) -> None:
    """It is written for the first cell, and moves as it does when it is dragged over the rest."""
    area = _visible(book, sheet, area)
    formula = settled_formula(book, formula)
    moved = mover(formula, area.ends[0])
    book.change_all(
        {
            "kind": "set_formula",
            "sheet": sheet,
            "address": cell,
            "formula": moved.translate_formula(cell),
        }
        for cell in area.addresses()
    )
    book.written.append((sheet, area))


def mover(formula: str, origin: str) -> Translator:
    try:
        return Translator(formula, origin)
    except (TokenizerError, IndexError):
        raise ValueError(f"{formula} cannot be used: {MISWRITTEN}.") from None


def stored(value: Any, epoch: datetime) -> dict[str, Any]:
    """As cellrune describes a value. Text is only ever text, whatever it begins with."""
    match value:
        case None | "":
            return {"kind": "blank"}
        case bool():
            return {"kind": "logical", "value": value}
        case int() | float() | Decimal():
            return (
                {"kind": "number", "value": float(value)} if isfinite(value) else {"kind": "blank"}
            )
        case date() | time() if isinstance(value, time) or value.year > epoch.year:
            return {"kind": "number", "value": serial(value, epoch)}
    if len(written := text(value)) > _LONGEST_TEXT:
        raise ValueError(f"'{written[:30]}…' is over the {_LONGEST_TEXT:,} characters of a cell.")
    return {"kind": "text", "value": written}


def _visible(book: Book, sheet: str, area: Area) -> Area:
    """Of merged cells, only the first is seen."""
    for merged in map(Area.of, book.sheet(sheet)["merged_ranges"]):
        if merged.holds(area.left, area.top) and merged.holds(area.right, area.bottom):
            return Area.of(address(merged.left, merged.top))
    return area
