"""A period whose ends have a label each: "From" and "To", or "Start date" and "End date"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.fields import Doubt
from dabhand_kit.reading.rules.labels import LONGEST_LABEL, words
from dabhand_kit.reading.rules.rows import Row
from dabhand_kit.reading.rules.search import Search
from dabhand_kit.reading.rules.sightings import Sighting, Weight
from dabhand_kit.reading.rules.values import Unclear, day_of

_ENDS = {
    "from": "first",
    "start": "first",
    "to": "last",
    "end": "last",
    "until": "last",
    "through": "last",
}
_AROUND = {"date", "period", "report", "reporting", "week"}
_OPENING_LINES = 10
"""Further down, such a pair is more likely someone's leave than the report's period."""


@dataclass(frozen=True)
class _End:
    which: str
    text: str
    row: Row


def spanned(rows: Sequence[Row], search: Search) -> Iterator[Sighting]:
    ends = list(_ends(rows[:_OPENING_LINES]))
    if [end.which for end in ends] != ["first", "last"]:
        return
    text = f"{ends[0].text} to {ends[1].text}"
    dates = dates_in(text)
    if len(dates) != 1 or not dates[0].is_range:
        return
    own = next(end for end in ends if end.which == search.labels.field.of_range)
    try:
        day = day_of(text, dates[0], search.labels.field, search.conventions)
    except Unclear as error:
        offered = tuple(map(own.row.citing, error.readings))
        yield Sighting(Doubt(error.reason(search.labels.field), candidates=offered), Weight.IMPLIED)
    else:
        yield Sighting(own.row.citing(day), Weight.IMPLIED, own.text)


def _ends(rows: Sequence[Row]) -> Iterator[_End]:
    for y, row in enumerate(rows):
        pieces = [piece for cell in row.filled for piece in _pieces(cell[: 2 * LONGEST_LABEL])]
        for at, label in enumerate(pieces):
            if not (which := _which(label)):
                continue
            if at + 1 < len(pieces) and _is_a_day(pieces[at + 1]):
                yield _End(which, pieces[at + 1], row)
            elif label in row.cells and y + 1 < len(rows):
                under = rows[y + 1].cell(x := row.cells.index(label))
                is_a_series = y + 2 < len(rows) and _is_a_day(rows[y + 2].cell(x))
                if _is_a_day(under) and not is_a_series:
                    yield _End(which, under, rows[y + 1])


def _pieces(text: str) -> Iterator[str]:
    """The dates in a text, and the words between them."""
    start = 0
    for written in dates_in(text):
        if lead := text[start : written.start].strip():
            yield lead
        yield text[written.start : written.end]
        start = written.end
    if re.search(r"\w", text[start:]):
        yield text[start:]


def _which(label: str) -> str | None:
    telling = [word for word in words(label) if word not in _AROUND]
    return _ENDS.get(telling[0]) if len(telling) == 1 else None


def _is_a_day(text: str) -> bool:
    dates = dates_in(text[:LONGEST_LABEL])
    return len(dates) == 1 and dates[0].start == 0 and not dates[0].is_range
