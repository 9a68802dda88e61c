"""What stands round a cell: its row's words, its column's heading, and whether it only counts."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dabhand_kit.references import REFERENCE

_YEAR = re.compile(r"(?:19|20)\d\d")
_NUMBERING = re.compile(r"#|n[or]?[.°º]?|pos\.?|rank|row|line|index|step", re.IGNORECASE)
_CALENDAR = re.compile(r"(?:(?:fiscal|financial|tax) )?year|month|week|quarter", re.IGNORECASE)
_MOST_WORDS, _LONGEST_WORDS = 6, 80


class Entry(NamedTuple):
    """A cell that holds something. A date's `text` is in ISO form, which no program changes."""

    row: int
    column: int
    text: str
    value: str | None


class Setting(NamedTuple):
    row: tuple[str, ...]
    column: str
    counted: bool


def settings_of(entries: Sequence[Entry]) -> Iterator[Setting]:
    """One for each of a sheet's entries, which are in reading order."""
    rows: dict[int, list[Entry]] = defaultdict(list)
    for entry in entries:
        rows[entry.row].append(entry)
    headed = [*_under_headings(rows)]
    lists: dict[tuple[Entry | None, int], list[Entry]] = defaultdict(list)
    for cells, headings in headed:
        for entry in cells if headings is not None else ():
            lists[(headings or {}).get(entry.column), entry.column].append(entry)
    first = min((entry.column for entry in entries), default=0)
    counted = {
        (entry.row, entry.column)
        for (heading, column), cells in lists.items()
        for entry in _counting(heading.text if heading else "", cells, column == first)
    }
    for cells, headings in headed:
        words = [one for one in cells if one.value is None and one.text][: _MOST_WORDS + 1]
        for entry in cells:
            others = (one.text[:_LONGEST_WORDS] for one in words or cells[:1] if one is not entry)
            heading = (headings or {}).get(entry.column)
            yield Setting(
                tuple(others)[:_MOST_WORDS],
                heading.text[:_LONGEST_WORDS] if heading else "",
                (entry.row, entry.column) in counted
                or (headings is None and entry.value is not None),
            )


def _under_headings(
    rows: dict[int, list[Entry]],
) -> Iterator[tuple[list[Entry], dict[int, Entry] | None]]:
    """Each row with the headings over it, or with None if it is a row of headings itself."""
    headings: dict[int, Entry] = {}
    width, was_data = min(max(map(len, rows.values()), default=0), 2), False
    for number, cells in rows.items():
        above = len(rows.get(number - 1, ()))
        begins = above < width or (not was_data and above < len(cells))
        if begins and len(cells) >= width and _could_head(cells):
            headings, was_data = headings | {entry.column: entry for entry in cells}, False
            yield cells, None
        else:
            was_data = not _could_head(cells)
            yield cells, headings


def _could_head(cells: list[Entry]) -> bool:
    """Words, and years that follow one another."""
    numbers = [entry.text for entry in cells if entry.value is not None]
    if len(numbers) == 1 or not all(map(_YEAR.fullmatch, numbers)):
        return False
    years = sorted(map(int, numbers))
    in_turn = all(year == years[0] + step for step, year in enumerate(years))
    return in_turn and not any(REFERENCE.fullmatch(entry.text) for entry in cells)


def _counting(heading: str, cells: list[Entry], is_first: bool) -> list[Entry]:
    """Those of a column that number its rows, or name a year or a week."""
    numbers = [entry for entry in cells if entry.value is not None]
    if _CALENDAR.fullmatch(heading.strip()):
        is_year = "year" in heading.lower()
        calendar = _YEAR if is_year else re.compile(r"[0-4]?\d|5[0-3]")
        return numbers if all(calendar.fullmatch(entry.text) for entry in numbers) else []
    values = [entry.value for entry in numbers]
    # pandas numbers its rows from 0, under no heading.
    start = 0 if values[:1] == ["0"] and not heading else 1
    is_numbering = _NUMBERING.fullmatch(heading.strip()) or (is_first and len(values) > 2)
    in_turn = values == [str(start + step) for step in range(len(values))]
    return numbers if in_turn and (is_numbering or (is_first and not start)) else []
