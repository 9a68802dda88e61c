"""The table in each kind of data file, as texts that can be read in only one way."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import groupby
from pathlib import PurePath
from typing import Any, TypeVar

from dabhand_kit.reading.document import Document, Line
from dabhand_kit.reading.formats.read import read_document
from dabhand_kit.reading.formats.sheets import UNCALCULATED, cell_text
from dabhand_kit.reading.formats.text import decode
from dabhand_kit.reading.numbers import sole_number
from dabhand_kit.records.finding import Table, find_table
from dabhand_kit.values import Unreadable, csv_rows

T = TypeVar("T")

_DOCUMENT = re.compile(
    rb"PK\x03\x04|\xd0\xcf\x11\xe0|\x89PNG|\xff\xd8\xff"
    rb"|(?:\xef\xbb\xbf)?\s*(?:%PDF-|\{\\rtf|<(?i:!doctype|html|table))"
)
_DOCUMENT_ENDINGS = (".xls", ".html", ".htm", ".md", ".markdown", ".eml")
_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\[\s*[\[{]|\{\s*")')
_SHEET = re.compile("^(hidden )?sheet ")


def table_in(content: bytes, name: str, part: str | None) -> Table:
    """`part` names a sheet, a document's table, or a list in a JSON file. Raises `Unreadable`."""
    if _is_a_document(content, name):
        return _from_document(content, name, part)
    if PurePath(name).suffix.lower() == ".json" or _JSON.match(content):
        return _from_json(content, part)
    return find_table(csv_rows(content))


def tables_in(content: bytes, name: str) -> dict[str | None, Table]:
    """All that are not hidden, each by the `part` that names it. Raises `Unreadable`."""
    if not _is_a_document(content, name):
        return {None: table_in(content, name, None)}
    return {
        _SHEET.sub("", place): _found(place, lines)
        for place, lines in _tables(_calculated(content, name).lines).items()
        if not place.startswith("hidden ") and any(any(line.cells) for line in lines)
    }


def table_of(rows: list[Any]) -> Table:
    """From a list of objects, or of lists with the headings first. Raises `Unreadable`."""
    first = 2
    if rows and all(isinstance(row, dict) for row in rows):
        header = [*dict.fromkeys(key for row in rows for key in row)]
        rows, first = [header, *([row.get(key) for key in header] for row in rows)], 1
    if not rows or not all(isinstance(row, list) and len(row) <= len(rows[0]) for row in rows):
        raise Unreadable("must hold a list of objects, or of rows under a row of headings.")
    header, *body = ([*map(text_of, row + [None] * (len(rows[0]) - len(row)))] for row in rows)
    numbers = range(first, first + len(body))
    locators = [f"item {number}" for number in numbers]
    return Table(header, body, 1, 0, False, numbers, range(1, len(header) + 1), locators=locators)


def chosen(parts: dict[str, T], wanted: str | None, kind: str) -> T:
    matches = [name for name in parts if not wanted or name.casefold() == wanted.casefold()]
    if not parts:
        raise Unreadable(f"has no {kind} with rows in it.")
    if len(matches) != 1:
        raise Unreadable(f"needs `{kind}` to be one of: {', '.join(sorted(parts))}.")
    return parts[matches[0]]


def text_of(value: Any) -> str:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, Decimal):
        return f"{value:f}" if value.as_tuple().exponent == -2 else cell_text(float(value))
    return "" if isinstance(value, float) and math.isnan(value) else cell_text(value)


def _from_json(content: bytes, part: str | None) -> Table:
    try:
        given = json.loads(decode(content))
    except ValueError as error:
        raise Unreadable(f"is not valid JSON: {error}.") from None
    if isinstance(given, dict):
        name = chosen({k: k for k, v in given.items() if isinstance(v, list)}, part, "list")
        return replace(table_of(given[name]), place=name)
    return table_of(given if isinstance(given, list) else [])


def _is_a_document(content: bytes, name: str) -> bool:
    return bool(_DOCUMENT.match(content)) or PurePath(name).suffix.lower() in _DOCUMENT_ENDINGS


def _calculated(content: bytes, name: str) -> Document:
    document = read_document(content, name)
    if document.format == "xlsx" and any(UNCALCULATED in line.cells for line in document.lines):
        from dabhand_kit.workbook.calculation import calculate

        document = read_document(calculate(content).content, name)
    return document


def _from_document(content: bytes, name: str, sheet: str | None) -> Table:
    tables = _tables(_calculated(content, name).lines)
    named = {_SHEET.sub("", p): p for p in tables if sheet or not p.startswith("hidden ")}
    if not sheet:  # A sheet of remarks is not one to choose from.
        wide = {n: p for n, p in named.items() if any(len(line.cells) > 1 for line in tables[p])}
        named = wide or named
    if not named:
        raise Unreadable("has no table in it. Read its values with `extract`.")
    place = chosen(named, sheet, "sheet")
    return _found(place, tables[place])


def _found(place: str, lines: Sequence[Line]) -> Table:
    if _SHEET.match(place):
        by_number = {int(line.locator.rpartition(" ")[2]): line.cells for line in lines}
        table = find_table(by_number.get(n, ()) for n in range(1, max(by_number) + 1))
        return replace(table, place=place)
    table = find_table(line.cells for line in lines)
    locators = [lines[number - 1].locator for number in table.row_numbers]
    return replace(table, place=place, locators=locators, ocr=any(line.ocr for line in lines))


def _tables(lines: Sequence[Line]) -> dict[str, list[Line]]:
    """By place."""
    tables: dict[str, list[Line]] = {}
    last: list[Line] = []
    for _, group in groupby((line for line in lines if line.cells), lambda line: line.table):
        rows = [*group]
        place = rows[0].locator.rpartition(", row")[0]
        if last and _goes_on(last, rows[0]):
            last += rows
        else:
            last = tables.setdefault(place or f"table {len(tables) + 1}", [])
            last += rows
    return tables


def _goes_on(table: Sequence[Line], row: Line) -> bool:
    """In a PDF: it repeats the table's headings, or begins a new page with a row like its last."""
    if not row.locator.startswith("page "):
        return False
    pages = {one.locator.partition(",")[0] for one in (table[-1], row)}
    last, first = ([bool(sole_number(cell)) for cell in one.cells] for one in (table[-1], row))
    return table[0].cells == row.cells or (len(pages) > 1 and any(first) and first == last)
