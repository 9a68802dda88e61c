"""Gathering the cells that a label in a table may refer to."""

import re
from collections.abc import Sequence

from dabhand_kit.reading.numbers import sole_number
from dabhand_kit.reading.rules.choice import MOST_ENTRIES
from dabhand_kit.reading.rules.entry_scopes import Entry
from dabhand_kit.reading.rules.labels import LONGEST_LABEL, words
from dabhand_kit.reading.rules.scope import Scope, points_elsewhere, scope_of
from dabhand_kit.reading.rules.search import Search
from dabhand_kit.reading.rules.tables import TableRow
from dabhand_kit.reading.rules.values import looks_like_value

_CHANGE = re.compile(r"[+▲▼↑↓].*|.*%\)?")
ROW_HEADINGS = 3
"""How many cells at the start of a row may say what the row is about."""


def beside(each: TableRow, x: int, search: Search) -> list[Entry]:
    entries: list[Entry] = []
    width = max(len(each.row.cells), len(each.header.cells))
    for column in range(x + 1, min(width, x + 2 + MOST_ENTRIES)):
        text, headings = each.row.cell(column), each.header.over(column)
        scope = scope_of(headings[-1][:LONGEST_LABEL]) if headings else Scope.PLAIN
        if search.is_any_label(text):
            break
        if text in (":", "=") or not (text or any(headings[-1:])):
            continue
        if text and not looks_like_value(text) and scope is not Scope.THIS:
            if scope is Scope.OTHER:
                continue
            if entries or search.labels.field.type == "number":
                break
        is_a_rate = search.labels.has_a_rate and text.endswith("%")
        if not (is_a_rate or (entries and not any(headings) and _CHANGE.fullmatch(text))):
            entries.append(Entry(text, each.row, column, headings))
    return entries


def below(table: Sequence[TableRow], y: int, x: int, search: Search) -> list[Entry]:
    entries: list[Entry] = []
    for each in table[y + 1 : y + 2 + MOST_ENTRIES]:
        row = each.row
        if each.is_header and x and not entries and words(row.cells[0]) in [("unit",), ("note",)]:
            continue
        after_figures = bool(entries) and any(map(looks_like_value, entries[-1].row.cells))
        starts_anew = each.is_header and (search.labels.field.type != "text" or after_figures)
        if starts_anew or search.is_any_label(next(filter(None, row.cells))):
            break
        is_a_remark = row.has_one_cell and row.cells[0] and not looks_like_value(row.cells[0])
        if entries and (row.is_title or (is_a_remark and row.line.after_gap)):
            break
        about = [cell for cell in row.cells[: min(x, ROW_HEADINGS)] if not sole_number(cell)]
        about += [cell for cell in row.cells[x + 1 : x + 1 + ROW_HEADINGS] if _is_a_period(cell)]
        if not row.is_title or search.labels.field.type == "text":
            entries.append(Entry(row.cell(x), row, x, tuple(filter(None, about))))
    return entries if any(entry.text for entry in entries) or len(entries) == 1 else []


def without_trimmings(entries: list[Entry]) -> list[Entry]:
    """A table of one record may still have a row of units above it and a total below."""
    records = [x for x in entries if any(re.search(r"\d", cell) for cell in x.row.cells)]
    if len(records) == 2 and words(records[1].row.cells[0]) == ("total",):
        repeats = records[1].text in (records[0].text, records[1].row.cells[0], "")
        records = records[:1] if repeats else records
    return records if len(records) == 1 else entries


def _is_a_period(text: str) -> bool:
    short = len(text.split()) <= 3
    return short and (points_elsewhere(text) or scope_of(text) is Scope.THIS)
