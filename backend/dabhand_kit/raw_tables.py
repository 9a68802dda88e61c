"""Telling a raw table, such as a ticket export, from the tables that a report holds.

Its rows are data to compute from, where they stand. Nobody should copy them out.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from dabhand_kit.reading.document import Document, Line
from dabhand_kit.reading.fields import Field, Records, Value
from dabhand_kit.reading.habits import Habits, habits_of
from dabhand_kit.reading.rules.records import Part, find_records

_SHEETS = ("csv", "xlsx", "xlsb", "xls", "ods")
_MOST_ROWS, _MOST_IN_A_SHEET, _MOST_WITH_IDS = 1000, 200, 30
_ID = re.compile(r"#|\b(?:id|ref|reference|key|no|nr|number|ticket|case|order)\b", re.IGNORECASE)
_PERIOD = re.compile(r"week|month|\bof\b", re.IGNORECASE)


@dataclass(frozen=True)
class RawTable:
    locator: str
    """Of its header."""
    rows: int
    columns: tuple[str, ...]


@dataclass(frozen=True)
class Sifted:
    parts: list[Part]
    rest: Document
    """Without its raw tables."""
    tables: list[RawTable]
    """Those that nothing was read from."""
    tabled: list[str]
    """The fields that the rules read from a raw table."""
    habits: Habits


def sift(document: Document, fields: Sequence[Field]) -> Sifted:
    """What the rules find. A raw table is read only if it is short, and is what was asked for."""
    tables = [rows for rows in _runs(document.lines) if _is_raw(rows, document.format)]
    long = [rows for rows in tables if len(rows) > _MOST_ROWS]
    rest, readable = _without(document, tables), _without(document, long)
    habits = habits_of(readable)
    if len(long) < len(tables):
        # How a program exports its dates says nothing of how the folder's authors write theirs.
        habits = replace(habits, shown=habits_of(rest).shown)
        parts = find_records(readable, fields)
        if tabled := _tabled(parts, fields, {line.locator for rows in tables for line in rows}):
            return Sifted(parts, rest, [*map(_described, long)], tabled, habits)
    return Sifted(find_records(rest, fields), rest, [*map(_described, tables)], [], habits)


def _runs(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Each table from its header on, less any title above it and any total below."""
    tables: dict[int, list[Line]] = {}
    for line in lines:
        if line.table is not None:
            tables.setdefault(line.table, []).append(line)
    for rows in tables.values():
        ((usual, _),) = Counter(map(_filled, rows)).most_common(1)
        full = [at for at, row in enumerate(rows) if _filled(row) > usual * 2 / 3]
        if usual > 1:
            yield rows[full[0] : full[-1] + 1]


def _filled(row: Line) -> int:
    return sum(map(bool, row.cells))


def _is_raw(rows: Sequence[Line], format: str) -> bool:
    count = len(rows) - 1
    # Two columns may be labels and their values.
    if format not in _SHEETS or _filled(rows[0]) < 3:
        return count > _MOST_ROWS
    return count > _MOST_IN_A_SHEET or (count > _MOST_WITH_IDS and _has_ids(rows))


def _has_ids(rows: Sequence[Line]) -> bool:
    header, *body = rows
    return any(
        len({row.cells[at : at + 1] for row in body}) == len(body)
        for at, name in enumerate(header.cells)
        if _ID.search(name.replace("_", " ")) and not _PERIOD.search(name)
    )


def _without(document: Document, tables: Sequence[Sequence[Line]]) -> Document:
    gone = {id(line) for rows in tables for line in rows}
    lines = tuple(line for line in document.lines if id(line) not in gone)
    only_sheet_names = gone and all(line.heading for line in lines)
    return replace(document, lines=() if only_sheet_names else lines)


def _tabled(parts: Sequence[Part], fields: Sequence[Field], locators: set[str]) -> list[str]:
    if len(parts) > 1:
        return [field.name for field in fields] if _are_sound(parts, fields, locators) else []
    return [
        name
        for name, found in parts[0].findings.items()
        if isinstance(found, Records)
        and any(value.locator in locators for row in found.rows for value in row.values())
    ]


def _are_sound(parts: Sequence[Part], fields: Sequence[Field], locators: set[str]) -> bool:
    """Most are whole, and each has a period to itself. In an export, many rows share one."""
    required = {field.name for field in fields if field.required and field.type != "list"}
    periods = [field.name for field in fields if field.of_range]
    seen: set[object] = set()
    for part in parts:
        values = {name: one for name, one in part.findings.items() if isinstance(one, Value)}
        if required <= values.keys() and any(one.locator in locators for one in values.values()):
            seen.add(
                tuple(values[p].value for p in periods if p in values) if periods else part.name
            )
    return len(seen) > len(parts) / 2


def _described(rows: Sequence[Line]) -> RawTable:
    return RawTable(rows[0].locator, len(rows) - 1, tuple(filter(None, rows[0].cells)))
