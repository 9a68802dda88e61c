"""Values stated in a line of text: "Label: value", "Label 12", "12 labels", or over two lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from dabhand_kit.reading.numbers import numbers_in, sole_number
from dabhand_kit.reading.rules.labels import LONGEST_LABEL
from dabhand_kit.reading.rules.rows import BULLET, Row
from dabhand_kit.reading.rules.scope import Scope, points_elsewhere, scope_of
from dabhand_kit.reading.rules.search import Search
from dabhand_kit.reading.rules.sightings import Sighting, Weight
from dabhand_kit.reading.rules.values import looks_like_value

_BRACKET_OR_BREAK = re.compile(
    r"[()]|\s?[;•·]\s|(?:,|\s[/–—-]|(?<=[\d)])\.?)\s(?=[^\W\d][^:;,()\d]{0,60}:)|(?<=[\d)])\.\s(?=[A-Z])"
)
_SEPARATOR = re.compile(r"\s?(?::(?!\d\d\b(?<=\d:\d\d))|=|→|\.{3,}+|…++)\s?|\s[-–—]\s|—")
_FIRST_FIGURE = re.compile(r"\s(?:(?:was|were|is|are)\s)?(?=[^\w\s]{0,2}\d)")


def stated(rows: Sequence[Row], search: Search) -> Iterator[Sighting]:
    for row in rows:
        for cell in row.cells:
            if search.labels.may_be_in(cell) and not _is_qualified(cell, row):
                yield from _in_text(cell, row, search)


def stacked(rows: Sequence[Row], search: Search, *, needs_colon: bool) -> Iterator[Sighting]:
    """A label alone on its line, with its value alone on the next."""
    for index, row in enumerate(rows[:-1]):
        below, label = rows[index + 1], row.cells[0]
        if row.line.cells or below.line.cells or not search.labels.match(label):
            continue
        text = below.cells[0]
        if search.labels.field.type == "text":
            fits = label.endswith(":") and ":" not in text
        elif search.labels.field.type == "number":
            fits = sole_number(text) is not None
        else:
            fits = looks_like_value(text)
        if fits and (label.endswith(":") or not (needs_colon or _is_caption(rows, index, search))):
            yield search.sight(label, text, below)


def _is_caption(rows: Sequence[Row], index: int, search: Search) -> bool:
    """A dashboard puts the label below its figure, so a figure above may be the label's own."""
    if index == 0 or not sole_number(rows[index - 1].cells[0]):
        return False
    return index == 1 or not search.is_any_label(rows[index - 2].cells[0])


def _is_qualified(cell: str, row: Row) -> bool:
    return cell is not row.cells[0] and points_elsewhere(row.cells[0][:LONGEST_LABEL])


def _in_text(text: str, row: Row, search: Search) -> Iterator[Sighting]:
    bullet = BULLET.match(text)
    text = text[bullet.end() if bullet else 0 :].removeprefix("Subject: ")
    clauses = list(_clauses(text))
    for clause in clauses:
        label, value = _split(clause, search)
        if value and not search.labels.match(label) and _SEPARATOR.search(value.split("(")[0]):
            if scope_of(label) not in (Scope.THIS, Scope.PLAIN):
                return  # All that follows "Last week: a: 1" or "North: a: 1" is theirs too.
            label, value = _split(value, search)
        if points_elsewhere(label[:LONGEST_LABEL]):
            return
        if value and search.labels.match(label):
            yield search.sight(label, value, row, clause)
    if len(clauses) == 1 and len(row.filled) == 1 and not row.line.heading:
        yield from _figure_first(text, row, search)


def _clauses(text: str) -> Iterator[str]:
    depth = start = 0
    for match in _BRACKET_OR_BREAK.finditer(text):
        if match[0] in "()":
            depth = max(0, depth + (1 if match[0] == "(" else -1))
        elif (
            depth == 0 and not _SEPARATOR.fullmatch(match[0]) or _ends_in_figure(text, match, depth)
        ):
            yield text[start : match.start()]
            start = match.end()
    yield text[start:]


def _ends_in_figure(text: str, dash: re.Match[str], depth: int) -> bool:
    """A dash ends a clause after a figure. After a word it brings in what the word heads."""
    return depth == 0 and text[dash.start() - 1 : dash.start()].isdigit()


def _split(clause: str, search: Search) -> tuple[str, str]:
    patterns = [_SEPARATOR] if search.labels.field.type == "text" else [_SEPARATOR, _FIRST_FIGURE]
    splits = [
        (clause[: match.start()], clause[match.end() :])
        for pattern in patterns
        if (match := pattern.search(clause, 0, LONGEST_LABEL + 3))
    ]
    matching = (each for each in splits if search.labels.match(each[0]))
    return next(matching, splits[0] if splits else (clause, ""))


def _figure_first(text: str, row: Row, search: Search) -> Iterator[Sighting]:
    number = next(numbers_in(text), None) if search.labels.field.whole else None
    if number and number.start == 0 and search.labels.match(label := text[number.end :]):
        yield replace(search.sight(label, number.text, row, text), weight=Weight.IMPLIED)
