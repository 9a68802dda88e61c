"""Values that stand where a person pointed in a sample, which labels alone may not settle."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from dabhand_kit.names import key
from dabhand_kit.reading.dates import MONTH_NAME, dates_in
from dabhand_kit.reading.fields import Doubt, Finding, Place, Value
from dabhand_kit.reading.numbers import numbers_in
from dabhand_kit.reading.rules.latest import latest_like
from dabhand_kit.reading.rules.rows import Cell, Row, tables_in
from dabhand_kit.reading.rules.scope import points_elsewhere
from dabhand_kit.reading.rules.search import Search
from dabhand_kit.reading.rules.sightings import Sighting, distinct, settle, several
from dabhand_kit.reading.rules.values import looks_like_value

MONTH_AND_YEAR = re.compile(rf"\b{MONTH_NAME}\.?,? (?:de )?20\d\d\b", re.IGNORECASE)
STATEMENT_END = re.compile(r"[.!?;]\s|, (?=(?:and|but|while) )")

_CLAUSE_END = re.compile(r"[.!?;,(–—]|\b(?:and|but|against|compared|up|down|than|versus|vs)\b")
_MOST_BLANKS, _REACH, _WRAPPED = 4, 80, 25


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
        return _in_sentences(place, rows, search)
    return (_sight(c, search) for table in tables_in(rows) for c in _in_table(place, table, search))


def _sight(cell: Cell, search: Search) -> Sighting:
    column = cell.column if cell.row.line.cells else None
    return search.sight_anywhere("", cell.text, cell.row, column=column)


def _in_table(place: Place, table: Sequence[Row], search: Search) -> Iterator[Cell]:
    column = None
    for y, row in enumerate(table):
        keys = [key(cell[:_REACH]) for cell in row.cells]
        if (headed := _column_in(row, keys, place.column)) is not None:
            column = headed
            if not place.row:
                yield from _alone([Cell.of(one, column) for one in table[y + 1 : y + 3]], search)
        elif place.row and key(place.row) in keys:
            at = keys.index(key(place.row))
            if not place.column:
                beside = [Cell.of(row, at + 1 + n) for n in range(_MOST_BLANKS)]
                yield from _alone([one for one in beside if one.text], search)
            elif column is not None:
                yield Cell.of(row, column)


def _column_in(row: Row, keys: Sequence[str], heading: str) -> int | None:
    if (latest := latest_like(heading, [cell[:_REACH] for cell in row.cells])) is not None:
        return latest
    return keys.index(key(heading)) if heading and key(heading) in keys else None


def _alone(cells: Sequence[Cell], search: Search) -> Sequence[Cell]:
    """The first, unless it is a label, or one of a run of figures."""
    if not cells or search.is_any_label(cells[0].text) or cells[0].text.endswith(":"):
        return []
    return [] if sum(looks_like_value(one.text) for one in cells[:2]) > 1 else cells[:1]


def _in_sentences(place: Place, rows: Sequence[Row], search: Search) -> Iterator[Sighting]:
    field, seen = search.labels.field, list[Sighting]()
    for cell, sentence, start in _after_the_lead(place.before, rows):
        rest = sentence[start : start + _REACH]
        end = _end_of_value(rest, field.type)
        if not (end and key(rest[end:]).startswith(key(place.after))):
            continue
        clause = sentence[:start] + _CLAUSE_END.split(rest[end:])[0]
        if points_elsewhere(clause) and not points_elsewhere(f"{place.before} {place.after}"):
            continue
        seen.append(_sight(replace(cell, text=rest[:end]), search))
        more = rf"\b(?:and|plus|another|further) (\d[\d,.]*) (?:more )?{re.escape(place.after)}\b"
        if place.after and (other := re.search(more, rest[end:], re.IGNORECASE)):
            seen.append(_sight(replace(cell, text=other[1]), search))
    written = [one.written for one in seen]
    if place.after and field.type == "number" and len(seen) > 1:
        # Two sentences that each found 2 faults may have found 4.
        offered = distinct(value for one in seen for value in one.candidates)
        reason = f"{several(search.labels.spoken, written)} Give the one that counts."
        seen = [Sighting(Doubt(reason, disputed=True, candidates=offered))]
    yield from seen


def _after_the_lead(lead: str, rows: Sequence[Row]) -> Iterator[tuple[Cell, str, int]]:
    """Each sentence that has it, and where it ends. A PDF or an email may wrap one anywhere."""
    pattern = re.compile(rf"(?<!\w){re.escape(lead)}\s*", re.IGNORECASE)
    texts = ["", *("" if row.line.cells else row.line.text for row in rows), ""]
    for row, above, below in zip(rows, texts, texts[2:], strict=False):
        above = "" if row.line.cells or row.line.after_gap or len(above) < _WRAPPED else above
        for column, own in enumerate(row.cells):
            text = f"{above} {own} {'' if row.line.cells else below}"
            for found in pattern.finditer(text):
                if len(above) < found.end() <= len(above) + len(own):
                    before = STATEMENT_END.split(text[: found.end()])[-1]
                    yield Cell(own, row, column), before + text[found.end() :], len(before)


def _end_of_value(text: str, type: str) -> int:
    """0 unless one begins the text. The only text that has a known end is a month."""
    if type == "text":
        return found.end() if (found := MONTH_AND_YEAR.match(text)) else 0
    if type == "date":
        return next((one.end for one in dates_in(text) if not one.start), 0)
    return next((one.end for one in numbers_in(text) if not one.start), 0)
