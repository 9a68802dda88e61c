"""Dates that a title or a sentence labels plainly: "Report for the week ending 8 November"."""

import re
from collections.abc import Iterator, Sequence

from dabhand_kit.reading.dates import WrittenDate, dates_in
from dabhand_kit.reading.fields import Doubt, Value
from dabhand_kit.reading.rules.headings import Subject, subject_of
from dabhand_kit.reading.rules.labels import LONGEST_LABEL, names_a_span, words
from dabhand_kit.reading.rules.rows import Row
from dabhand_kit.reading.rules.scope import points_elsewhere
from dabhand_kit.reading.rules.search import Search
from dabhand_kit.reading.rules.sightings import Sighting, Weight
from dabhand_kit.reading.rules.values import Unclear, day_of

_CLAUSE_BREAK = re.compile(r"[.;!?]\s")
_PHRASE_BREAK = re.compile(r"[,(|–—]|\s-\s|:\s(?=\S)")
_LINKS = {"on", "is", "was", "date", "from", "the", "in"}
_REPORT = {"report", "weekly", "week", "update", "summary", "review", "figure", "number", "note"}
_LEADS_IN = _REPORT | {"the", "for", "of", "in", "this", "our", "period", "cover", "during"}
_ANOTHER_TIME = {"than", "compared", "vs", "versus", "against", "since", "after", "before", "until"}
_ANOTHER_TIME |= {"will", "from", "by", "unlike", "following"}
_OPENING_LINES = 6


def dated(rows: Sequence[Row], search: Search) -> Iterator[Sighting]:
    for index, row in enumerate(rows):
        is_opening = index < _OPENING_LINES or row.line.heading
        alone = is_opening and row.has_one_cell
        if not (alone or search.labels.may_be_in(row.line.text)):
            continue
        for cell in row.cells:
            if (alone or search.labels.may_be_in(cell)) and re.search(r"\d", cell):
                is_title = alone and not cell.endswith(".") and len(cell) <= 2 * LONGEST_LABEL
                yield from _in_text(cell, row, search, is_title, opens=index == 0)


def _in_text(
    text: str, row: Row, search: Search, is_title: bool, *, opens: bool
) -> Iterator[Sighting]:
    field = search.labels.field
    for written in dates_in(text):
        reach = max(0, written.start - LONGEST_LABEL)
        lead = _CLAUSE_BREAK.split(text[reach : written.start])[-1]
        weight = _weight(lead, written, search, is_title, opens=opens)
        if weight is None:
            continue
        quote = text[written.start - len(lead) : written.end] if reach else text[: written.end]
        outcome: Value | Doubt
        try:
            outcome = row.citing(day_of(text, written, field, search.conventions), quote)
        except Unclear as error:
            offered = tuple(row.citing(reading, quote) for reading in error.readings)
            outcome = Doubt(error.reason(field), candidates=offered)
        yield Sighting(outcome, weight, text[written.start : written.end], row=row)


def _weight(
    lead: str, written: WrittenDate, search: Search, is_title: bool, *, opens: bool
) -> Weight | None:
    """How firmly the words before a date make it this field's, if they do at all."""
    phrase = words(_PHRASE_BREAK.split(lead.rstrip(":(–—- "))[-1])
    for label in search.labels.phrases:
        before = _before(phrase, label)
        if before is None or (names_a_span(label) and not written.is_range):
            continue
        earlier = set(words(lead)) - set(phrase[len(before) :])
        if earlier & _ANOTHER_TIME or points_elsewhere(lead):
            return None
        # "Due date" is not "date", but "Support week ending" is still "week ending".
        if not before or before[-1] in _LEADS_IN or (is_title and search.labels.field.of_range):
            return Weight.STATED if is_title else Weight.IMPLIED
    names_a_report = not lead.strip() or not _REPORT.isdisjoint(words(lead))
    # "Support, 2–8 Nov" is a report's title, but "Outage, 2–8 Nov" is not.
    if opens and "period" not in words(lead):
        names_a_report |= subject_of(lead, frozenset(), frozenset()) is Subject.WHOLE
    if is_title and written.is_range and search.labels.field.of_range and names_a_report:
        return None if points_elsewhere(lead) else Weight.IMPLIED
    return None


def _before(phrase: tuple[str, ...], label: tuple[str, ...]) -> tuple[str, ...] | None:
    """The words before the label, if the phrase ends in it."""
    while phrase[-len(label) :] != label:
        if not phrase or phrase[-1] not in _LINKS:
            return None
        phrase = phrase[:-1]
    return phrase[: -len(label)]
