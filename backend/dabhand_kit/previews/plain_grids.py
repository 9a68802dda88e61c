"""Tables that are shown with no formatting: CSV, and the workbooks that are not .xlsx."""

from collections.abc import Sequence
from typing import Any

from dabhand_kit.previews.window import COLUMNS, Window, choose, width_for
from dabhand_kit.previews.wish import Wish
from dabhand_kit.reading.document import Document, Line, Unreadable
from dabhand_kit.reading.formats import delimited
from dabhand_kit.reading.formats.read import read_document

_MOST_CHARACTERS = 20_000_000


def of_delimited(text: str, ending: str, wish: Wish) -> dict[str, Any] | None:
    """None for text that is no table, or whose quotation marks do not pair."""
    may_be_table = ending in ("", ".txt", ".tab", ".dat", ".xls")
    if ending not in (".csv", ".tsv") and not (may_be_table and delimited.is_delimited(text)):
        return None
    kept = text if len(text) <= _MOST_CHARACTERS else _whole_rows(text[:_MOST_CHARACTERS])
    try:
        rows = delimited.rows_of(kept)
    except Unreadable:
        return None

    def read() -> Document:
        lines = (Line(f"row {number}", " ".join(row)) for number, row in enumerate(rows, 1))
        return Document("csv", tuple(lines))

    grid = _grid(choose(wish, [""], 0, read), [], rows)
    if len(kept) < len(text):
        grid["notes"].append(f"The preview ends at row {len(rows):,}. Download it to see the rest.")
    return grid


def of_other_workbook(data: bytes, wish: Wish) -> dict[str, Any]:
    """Through the reader's lines, in which a formula with no result says so."""
    document = read_document(data, "")
    sheets: dict[str, dict[int, Sequence[str]]] = {}
    for line in document.lines:
        if line.cells:
            place, _, number = line.locator.rpartition(", row ")
            name = place.removeprefix("hidden ").removeprefix("sheet ")
            sheets.setdefault(name, {})[int(number)] = line.cells
    names = list(sheets)
    window = choose(wish, names, 0, lambda: document)
    rows = sheets[names[window.sheet]]
    grid = _grid(window, names, [rows.get(number, ()) for number in range(1, max(rows) + 1)])
    grid["notes"].append("Only the values are shown. Save it as .xlsx to see its formatting.")
    return grid


def _whole_rows(text: str) -> str:
    """Up to the last line end that is outside quotation marks."""
    end, quotes = len(text), text.count('"')
    while (before := text.rfind("\n", 0, end)) > 0:
        quotes -= text.count('"', before, end)
        end = before
        if quotes % 2 == 0:
            break
    return text[:end]


def _grid(window: Window, sheets: list[str], rows: Sequence[Sequence[str]]) -> dict[str, Any]:
    shown = rows[window.first_row - 1 : window.rows.stop - 1]
    written = [
        {
            "number": number,
            "cells": [
                {"column": column, "value": text} for column, text in enumerate(row[:COLUMNS], 1)
            ],
        }
        for number, row in enumerate(shown, window.first_row)
    ]
    count = max(map(len, shown), default=0)
    columns = [
        {"number": x + 1, "width": width_for([row[x] for row in shown if len(row) > max(x, 1)])}
        for x in range(min(count, COLUMNS))
    ]
    if count == 1:
        columns[0]["width"] = width_for([row[0] for row in shown if row])
    grid = window.grid(sheets, written, len(rows), count)
    return grid | {"columns": columns, "styles": [{"wraps": True, "vertical": "top"}]}
