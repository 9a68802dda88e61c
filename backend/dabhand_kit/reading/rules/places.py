"""Values that stand where a person pointed in a sample, which labels alone may not settle."""

import re
from collections.abc import Iterator, Sequence

from dabhand_kit.names import key
from dabhand_kit.reading.dates import MONTH_NAME, dates_in
from dabhand_kit.reading.fields import Doubt, Finding, Place, Value
from dabhand_kit.reading.numbers import numbers_in
from dabhand_kit.reading.rules.rows import Cell, Row, tables_in
from dabhand_kit.reading.rules.search import Search
from dabhand_kit.reading.rules.sightings import Sighting, settle
from dabhand_kit.reading.rules.values import looks_like_value

MONTH_AND_YEAR = re.compile(rf"\b{MONTH_NAME}\.?,? (?:de )?20\d\d\b", re.IGNORECASE)

_MOST_BLANKS, _REACH = 4, 80


def as_pointed(finding: Finding | None, rows: Sequence[Row], search: Search) -> Finding | None:
    """A cell that is named by both its row and its column overrules what the labels found."""
    places = search.labels.field.places
    if isinstance(finding, Value) or (isinstance(finding, Doubt) and finding.disputed):
        places = tuple(place for place in places if place.row and place.column)
    own = [row for row in rows if not row.line.text.startswith("> ")] if places else []
    sightings = [one for place in places for one in _sightings(place, own, search)]
    return settle(sightings, search.labels.spoken) if sightings else finding


def _sightings(place: Place, rows: Sequence[Row], search: Search) -> Iterator[Sighting]:
    if place.before:
        cells = _in_sentences(place, rows, search.labels.field.type)
    else:
        cells = (cell for table in tables_in(rows) for cell in _in_table(place, table, search))
    for cell in cells:
        column = cell.column if cell.row.line.cells else None
        yield search.sight_anywhere("", cell.text, cell.row, column=column)


def _in_table(place: Place, table: Sequence[Row], search: Search) -> Iterator[Cell]:
    column = None
    for y, row in enumerate(table):
        keys = [key(cell[:_REACH]) for cell in row.cells]
        if place.column and key(place.column) in keys:
            column = keys.index(key(place.column))
            if not place.row:
                yield from _alone([Cell.of(one, column) for one in table[y + 1 : y + 3]], search)
        elif place.row and key(place.row) in keys:
            at = keys.index(key(place.row))
            if not place.column:
                beside = [Cell.of(row, at + 1 + n) for n in range(_MOST_BLANKS)]
                yield from _alone([one for one in beside if one.text], search)
            elif column is not None:
                yield Cell.of(row, column)


def _alone(cells: Sequence[Cell], search: Search) -> Sequence[Cell]:
    """The first, unless it is a label, or one of a run of figures."""
    if not cells or search.is_any_label(cells[0].text) or cells[0].text.endswith(":"):
        return []
    return [] if sum(looks_like_value(one.text) for one in cells[:2]) > 1 else cells[:1]


def _in_sentences(place: Place, rows: Sequence[Row], type: str) -> Iterator[Cell]:
    lead = re.compile(rf"(?<!\w){re.escape(place.before)}\s*", re.IGNORECASE)
    for row in rows:
        for column, text in enumerate(row.cells):
            for found in lead.finditer(text):
                rest = text[found.end() : found.end() + _REACH]
                end = _end_of_value(rest, type)
                if end and key(rest[end:]).startswith(key(place.after)):
                    yield Cell(rest[:end], row, column)


def _end_of_value(text: str, type: str) -> int:
    """0 unless one begins the text. The only text that has a known end is a month."""
    if type == "text":
        return found.end() if (found := MONTH_AND_YEAR.match(text)) else 0
    first = next(iter(dates_in(text)) if type == "date" else numbers_in(text), None)
    return first.end if first and not first.start else 0
