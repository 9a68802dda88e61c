"""Values stated in a line of text: "Label: value", "Label 12", "12 labels", or over two lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from dabhand_kit.reading.dates import MONTH_NAME, dates_in
from dabhand_kit.reading.fields import Doubt
from dabhand_kit.reading.numbers import numbers_in, sole_number
from dabhand_kit.reading.rules.candidates import readings_in
from dabhand_kit.reading.rules.labels import LONGEST_LABEL, is_label, words
from dabhand_kit.reading.rules.rows import BULLET, Row
from dabhand_kit.reading.rules.scope import Scope, points_elsewhere, scope_of
from dabhand_kit.reading.rules.search import Search
from dabhand_kit.reading.rules.sightings import Sighting, Weight
from dabhand_kit.reading.rules.tails import is_harmless
from dabhand_kit.reading.rules.values import excerpt, looks_like_value

_NEXT_LABEL = r"[^:;,()\d]{0,60}:"
_BRACKET_OR_BREAK = re.compile(
    rf"""[()] | (?<=\d),\s(?=(?P<label>[^\W\d][^:;,()\d]{{0,40}})\s\d)
    | \s?[;•·|]\s | (?<=[\d)])\.\s(?=[A-Z])(?!(?i:{MONTH_NAME}))
    | (?P<soft>,\s(?=[^\W\d]{_NEXT_LABEL}) | (?<=[\d)])\s(?:[/–—-]\s)?(?=[A-Z]{_NEXT_LABEL}))""",
    re.VERBOSE,
)
_CORRECTION = re.compile(
    r"\b(?:correction|corrected|revised|amended|final (?:\w+ )?(?:count|figure))\b.{0,80}\d"
    r"|\bshould (?:be|read|have been) \d",
    re.IGNORECASE,
)
_COLON = re.compile(r"\s?:\s?")
_SEPARATOR = re.compile(r"\s?(?::(?!\d\d\b(?<=\d:\d\d))|=|→|\.{3,}+|…++)\s?|\s[-–—]\s|—")
_FIRST_FIGURE = re.compile(r"\s(?:(?:was|were|is|are)\s)?(?=[^\w\s]{0,2}\d)")
_FIRST_AMOUNT = re.compile(r"\s(?=[^\w\s]{0,2}\d[\d.,]*+(?!\s?%))")
_BETWEEN_COUNTS = re.compile(r"(?:,| and) (?=\d)")
_AN_ID = re.compile(r"(?!20\d\d$)#?[\w./-]*\d[\w./-]*")
_BEFORE_AN_ID = re.compile(r"(?:\s|(?<=[#°º]))(?=[A-Z./-]*\d[\w./-]*$)")


def stated(text: str, row: Row, search: Search) -> Iterator[Sighting]:
    """In a line of text, or in one cell."""
    if search.labels.field.type == "number" and _corrects(text, search):
        problem = f'seems to correct {search.labels.spoken}: "{excerpt(text)}"'
        reason = f"{problem} Give the right one."
        yield Sighting(Doubt(reason, candidates=tuple(search.offer(text, row))))
    bullet = BULLET.match(text)
    text = text[bullet.end() if bullet else 0 :].removeprefix("Subject: ")
    clauses = list(_clauses(text, search))
    are_anothers = False
    for clause in clauses:
        sighting = _in_clause(clause, clause, row, search)
        lead, rest = _split(clause[: 2 * LONGEST_LABEL], _SEPARATOR)
        leads_in = bool(_SEPARATOR.search(rest.split("(")[0]))
        leads_in = leads_in or is_label(_split(rest, _FIRST_FIGURE)[0], search.figures)
        if not sighting and leads_in and _is_this_period(lead, search):
            sighting = _in_clause(_split(clause, _SEPARATOR)[1], clause, row, search)
        elif not sighting and (leads_in or points_elsewhere(lead)):
            are_anothers = True  # What follows "Last week: a: 1" or "North: a: 1" is theirs too.
            if not points_elsewhere(lead):
                return
        if sighting and (not are_anothers or "this" in words(sighting.label)):
            yield sighting
    if len(clauses) == 1 and row.has_one_cell and not row.line.heading:
        yield from _figure_first(text, row, search)


def stacked(rows: Sequence[Row], search: Search, *, is_paged: bool) -> Iterator[Sighting]:
    """A label alone on its line, with its value alone on the next."""
    for index, row in enumerate(rows[:-1]):
        below, label = rows[index + 1], row.cells[0]
        if row.line.cells or below.line.cells or not search.labels.may_be_in(label):
            continue
        if search.label(label, row) != label:
            continue
        text = below.cells[0]
        if search.labels.field.type == "text":
            is_a_name = below.is_title and not (below.line.heading or search.is_any_label(text))
            is_plain = _AN_ID.fullmatch(text) if search.labels.is_an_id else is_a_name
            fits = ":" not in text and bool(label.endswith(":") or is_plain)
        elif search.labels.field.type == "number":
            following = rows[index + 2].cells[0] if index + 2 < len(rows) else ""
            fits = bool(sole_number(text)) and not sole_number(following)
        else:
            fits = looks_like_value(text)
        may_be_the_pages = is_paged and text.isdecimal() and len(text) < 3
        if fits and (
            label.endswith(":") or not (may_be_the_pages or _is_caption(rows, index, search))
        ):
            yield search.sight(label, text, below)


def _is_this_period(lead: str, search: Search) -> bool:
    """As "This week" is, and "Week ending 8 Nov" in the report on that week."""
    if not (dates := dates_in(lead)):
        return scope_of(lead) in (Scope.THIS, Scope.PLAIN)
    periods = [labels for labels in search.asked if labels.field.of_range]
    if dates[0].end < len(lead) or not is_label(lead[: dates[0].start], periods):
        return False
    days = readings_in(lead, periods[0].field, search.conventions)
    return any(str(day) in days for day in search.period.days)


def _corrects(text: str, search: Search) -> bool:
    return (
        bool(_CORRECTION.search(text))
        and search.labels.occur_in(text)
        and not points_elsewhere(text)
    )


def _is_caption(rows: Sequence[Row], index: int, search: Search) -> bool:
    """A dashboard puts the label below its figure, so a figure above may be the label's own."""
    if index == 0 or not sole_number(rows[index - 1].cells[0]):
        return False
    return index == 1 or not search.is_any_label(rows[index - 2].cells[0])


def _clauses(text: str, search: Search) -> Iterator[str]:
    depth = start = 0
    for match in _BRACKET_OR_BREAK.finditer(text):
        if match[0] in "()":
            depth = max(0, depth + (1 if match[0] == "(" else -1))
        elif match["label"] and not search.is_any_label(match["label"]):
            continue
        # "Tier 2 Orders: 5" is one clause, but "Returns: 2 Orders: 5" is two.
        elif depth == 0 and (not match["soft"] or text.find(":", start, match.start()) >= 0):
            yield text[start : match.start()]
            start = match.end()
    yield text[start:]


def _in_clause(clause: str, quote: str, row: Row, search: Search) -> Sighting | None:
    labels = search.labels
    unmarked = (
        _BEFORE_AN_ID if labels.is_an_id else _FIRST_AMOUNT if labels.has_a_rate else _FIRST_FIGURE
    )
    for separator in (_COLON, _SEPARATOR, unmarked):
        written, value = _split(clause, separator)
        label = search.label(written, row) if value else None
        if not label and labels.is_an_id and _AN_ID.fullmatch(value) and row.has_one_cell:
            label = search.label(f"{written} number", row)  # A title: "Invoice A-17".
        if label is None or (separator is unmarked and not _needs_no_mark(label, row, search)):
            continue
        sighting = search.sight(label, value, row, quote)
        # With no mark, a cell such as "w/e 1 Nov" may be the heading of last week's column.
        loose = label != written or (separator is unmarked and not row.has_one_cell)
        return replace(sighting, weight=min(sighting.weight, Weight.IMPLIED)) if loose else sighting
    return None


def _split(clause: str, separator: re.Pattern[str]) -> tuple[str, str]:
    match = separator.search(clause, 0, LONGEST_LABEL + 3)
    return (clause[: match.start()], clause[match.end() :]) if match else (clause, "")


def _needs_no_mark(label: str, row: Row, search: Search) -> bool:
    """True of "Orders 120", but not of "Order 120", or of the heading "Orders 2026"."""
    field = search.labels.field
    if field.type != "number":
        return field.type == "date" or search.labels.is_an_id
    names_one = field.whole and words(label) == (label.lower(),) and not label.endswith("ed")
    return not names_one and not row.line.heading


def _figure_first(text: str, row: Row, search: Search) -> Iterator[Sighting]:
    """As in "120 orders (last week: 90)", or "120 orders, 4 returns"."""
    bare, bracket, rest = text[: 2 * LONGEST_LABEL].partition(" (")
    if not (bracket and is_harmless(bracket + rest, search.labels) and rest.endswith(")")):
        bare += bracket + rest
    pieces = _BETWEEN_COUNTS.split(bare) if search.labels.field.whole else []
    counts = [(x, next(numbers_in(x), None)) for x in pieces]
    labelled = [(x[n.end :], n.text) for x, n in counts if n and n.start == 0]
    if len(labelled) == len(pieces) and all(search.is_any_label(x) for x, _ in labelled):
        for label, number in labelled:
            if search.labels.match(label):
                yield replace(search.sight(label, number, row, text), weight=Weight.IMPLIED)
