"""Filling a template's placeholders and named cells, and replacing text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from itertools import count
from typing import Any

from book import Book
from cells import enter, value_of
from dabhand_kit.names import key
from dabhand_kit.outline.parsing import read_json, text
from dabhand_kit.placeholders import PLACEHOLDER, column_named, name_in
from dabhand_kit.records.columns import Column
from dabhand_kit.records.loading import load
from dabhand_kit.references import REFERENCE, render
from dabhand_kit.workbook.areas import Area
from dabhand_kit.workbook.package import Package
from dabhand_kit.workbook.texts import substitute, texts_in
from lists import Listing, extent, rows_of
from rows import pour


def fill(book: Book, values: Any = None, lists: dict[str, Any] | None = None) -> None:
    given = read_json(values) if isinstance(values, str) else dict(values or {})
    lists = {n: given.pop(n) for n in [*given] if isinstance(given[n], list)} | (lists or {})
    for name, data in lists.items():
        _fill_list(book, name, data)
    known = {key(name): value for name, value in given.items()}
    used = {key(name) for name in book.names if key(name) in known}
    for name in [*book.names]:
        if key(name) in known:
            enter(book, *book.locate(name), known[key(name)])
    # A placeholder that is all of its cell becomes a real number or date.
    for sheet, column, row, found in [*_whole_cells(book)]:
        if key(name := name_in(found)) in known:
            enter(book, sheet, Area(column, row, column, row), known[key(name)])
            used.add(key(name))

    def written(found: re.Match[str]) -> str | None:
        used.add(name := key(name_in(found)))
        return _as_text(known[name]) if name in known else None

    with book.parts() as package:
        _substitute(package, PLACEHOLDER, written)
    if unused := [name for name in given if key(name) not in used]:
        book.notes.append(f"The workbook has no placeholder for: {', '.join(unused)}. Use `set`.")
    if left := placeholders(package):
        book.notes.append(f"These look like placeholders, and are not filled: {', '.join(left)}.")


def replace_text(book: Book, old: str, new: str) -> None:
    with book.parts() as package:
        times = (
            _substitute(package, re.compile(re.escape(old)), lambda _: _as_text({"text": new}))
            if old
            else 0
        )
    if not times:
        raise ValueError(f"No text holds '{old}'. Change numbers and formulas with `set`.")


def placeholders(package: Package) -> list[str]:
    return [
        *dict.fromkeys(m[0] for words in texts_in(package) for m in PLACEHOLDER.finditer(words))
    ]


def _substitute(
    package: Package, pattern: re.Pattern[str], written: Callable[[re.Match[str]], str | None]
) -> int:
    times = substitute(package, pattern, written)
    for table in package.trees("table+xml") if times else ():
        for column in table.iter("{*}tableColumn"):
            if any(written(found) is not None for found in pattern.finditer(column.get("name"))):
                raise ValueError(
                    f"'{column.get('name')}' heads a table. Change it with `set` first."
                )
    return times


def _fill_list(book: Book, name: str, data: Any) -> None:
    records = load(data, traced=True)
    headings = [column.name for column in records.columns]
    marked: dict[tuple[str, int], dict[int, Column]] = {}
    for sheet, column, row, found in _whole_cells(book):
        if (number := column_named(found, name, headings)) is not None:
            marked.setdefault((sheet, row), {})[column] = records.columns[number]
    if not marked:
        raise ValueError(f"No row has placeholders for '{name}'. Use `add_rows` for headings.")
    (sheet, row), columns = max(marked.items(), key=lambda entry: len(entry[1]))
    last = next(r for r in count(row) if marked.get((sheet, r + 1), {}).keys() != columns.keys())
    cells = rows_of(book, sheet)
    first = Area(min(cells[row]), row, max(cells[row]), row)
    bottom, total = extent(cells, first)
    room = replace(first, bottom=max(bottom, last) if total else last)
    for column, cell in cells[row].items():
        if cell.is_typed and column not in columns:  # Such as a rate that every line has.
            claim, size = book.claims.cells.get(sheet, {}).get((column, row)), len(records.rows)
            columns[column] = Column("", [cell.value] * size, references=[claim] * size)
    pour(book, Listing(sheet, {}, room, last, total, cells), columns, afresh=True)
    book.notes += records.notes


def _whole_cells(book: Book) -> Iterator[tuple[str, int, int, re.Match[str]]]:
    for sheet in book.sheet_names():
        for (column, row), cell in book.cells(sheet).items():
            if cell.is_typed and (found := PLACEHOLDER.fullmatch(str(cell.value).strip())):
                yield sheet, column, row, found


def _as_text(given: Any) -> str:
    if isinstance(value := value_of(given), date) and not REFERENCE.fullmatch(given):
        return render(value) if len(given) == len("2026-03-31") else str(given)
    return text(value if isinstance(given, dict) else given)
