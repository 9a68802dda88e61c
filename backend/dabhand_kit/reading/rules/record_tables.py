"""Tables with a record in each row, or in each column."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise, takewhile, zip_longest

from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.rules.labels import LONGEST_LABEL, Labels, is_label, words
from dabhand_kit.reading.rules.rows import Cell, Row, tables_in
from dabhand_kit.reading.rules.scope import Scope, scope_of
from dabhand_kit.reading.rules.values import looks_like_value

Strip = list[Cell]
"""The cells of a header or of one record: along a row, or down a column."""

_MOST_HEADINGS = 80


@dataclass
class RecordTable:
    header: Strip
    places: dict[Labels, list[int]]
    """Where in a strip each field stands."""
    strips: list[Strip] = field(default_factory=list)
    sideways: bool = False

    @property
    def rows(self) -> list[Row]:
        return [cell.row for strip in (self.header, *self.strips) for cell in strip]

    def name_of(self, strip: Strip) -> str:
        locator = strip[0].row.line.locator
        if not self.sideways:
            return locator
        around = locator.rpartition(", ")[0]
        return f"{around}, column {strip[0].column + 1}".removeprefix(", ")


def record_tables(rows: Sequence[Row], asked: Sequence[Labels]) -> list[RecordTable]:
    found: list[RecordTable] = []
    for table in tables_in(rows):
        before = found.pop() if found and _goes_on(found[-1], table[0]) else None
        found += _downwards(table, asked, before) or _sideways(table, asked)
    return found


def _downwards(
    table: Sequence[Row], asked: Sequence[Labels], current: RecordTable | None
) -> list[RecordTable]:
    found = [current] if current else []
    above: Sequence[str] = ()
    for y, row in enumerate(table):
        if row.has_one_cell or any(map(looks_like_value, row.cells)):
            if current and not row.is_title:
                current.strips.append(_along(row, len(current.header)))
            above = ()
            continue
        first = table[y + 1].cells if y + 1 < len(table) else []
        headings = _headings(row.cells, () if row.line.after_gap else above)
        # Under a merged "Orders", the headings may be "North" and "South".
        is_subdivided = any(not x for x in above[1:]) or len(row.cells) > len(above) > 0
        if places := _places(headings, first, asked):
            header = [Cell(" ".join(each), row, x) for x, each in enumerate(headings)]
            current = RecordTable(header, places)
            found.append(current)
        elif row.line.after_gap or is_subdivided:
            current = None
        elif current and not above:
            current.strips.append(_along(row, len(current.header)))
        above = row.cells
    return found


def _goes_on(table: RecordTable, row: Row) -> bool:
    """As a table does after a page break, with no header of its own."""
    if table.sideways or not table.strips or len(row.cells) != len(table.header):
        return False
    before = table.strips[-1]
    pages = {x.line.locator.partition(",")[0] for x in (before[0].row, row)}
    alike = [looks_like_value(x.text) for x in before] == list(map(looks_like_value, row.cells))
    return alike and len(pages) == 2 and all(page.startswith("page") for page in pages)


def _sideways(table: Sequence[Row], asked: Sequence[Labels]) -> Iterator[RecordTable]:
    starts = [y for y, row in enumerate(table) if row.line.after_gap or not y]
    for start, end in pairwise([*starts, len(table)]):
        rows = [
            row
            for row in table[start:end]
            if not row.has_one_cell or is_label(row.filled[0], asked)
        ]
        rows = rows[:_MOST_HEADINGS]
        x = min((row.cells.index(row.filled[0]) for row in rows if row.filled), default=0)
        # A label under a title of its own, such as "Targets" or "North", is another's.
        labels = [row.cell(x) if row.title == rows[0].title else "" for row in rows]
        headings = [(label,) for label in labels]
        if places := _places(headings, [row.cell(x + 1) for row in rows], asked):
            width = max(len(row.cells) for row in rows)
            header, *strips = ([Cell.of(row, at) for row in rows] for at in range(x, width))
            strips = list(takewhile(lambda strip: not _is_of_labels(strip), strips))
            yield RecordTable(header, places, strips, sideways=True)


def _is_of_labels(strip: Strip) -> bool:
    """As the third column is, in a form with two labels and two values to a row."""
    texts = [cell.text for cell in strip]
    return all(x and not re.search(r"\d", x) and not looks_like_value(x) for x in texts)


def _along(row: Row, width: int) -> Strip:
    return [Cell.of(row, x) for x in range(width)]


def _headings(cells: Sequence[str], above: Sequence[str]) -> list[tuple[str, ...]]:
    """Each with the merged one over it. One that is merged downwards leaves its own cell blank."""
    headings: list[tuple[str, ...]] = []
    group = ""
    for cell, own in islice(zip_longest(cells, above, fillvalue=""), _MOST_HEADINGS):
        group = own or group
        headings.append((group, cell) if cell and group and group != cell else (cell or own,))
        group = group if cell else ""
    return headings


def _places(
    headings: Sequence[tuple[str, ...]], first: Sequence[str], asked: Sequence[Labels]
) -> dict[Labels, list[int]]:
    """Empty unless they head a figure, and a date or a name that tells one record from another."""
    places: dict[Labels, list[int]] = {}
    for labels in asked:
        found = [x for x, each in enumerate(headings) if _heads(each, labels)]
        if not found and labels.field.of_range:
            found = [x for x, text in enumerate(first[:3]) if own_period(text, labels)][:1]
        if found := [x for x in found if x < len(headings)]:
            places[labels] = found
    is_figure = {labels.field.type == "number" for labels in places}
    return places if is_figure == {True, False} else {}


def _heads(heading: tuple[str, ...], labels: Labels) -> bool:
    *groups, own = (text[: LONGEST_LABEL + 1] for text in heading)
    if not groups or labels.field.type != "number":
        return labels.match(own) and scope_of(own) is not Scope.THIS
    return labels.match(f"{groups[0]} {own}")


def own_period(text: str, labels: Labels) -> str:
    """The date in a cell that needs no heading: "w/e 8 Nov", "2–8 Nov" or "2026-W45"."""
    dates = dates_in(text[:LONGEST_LABEL])
    if len(dates) != 1:
        return ""
    lead = text[: dates[0].start]
    is_bare = all(word.isdigit() or word == "week" for word in words(lead))
    is_a_range = dates[0].is_range and is_bare and labels.field.of_range == "last"
    return text[dates[0].start :] if is_a_range or (labels.match(lead) and not is_bare) else ""
