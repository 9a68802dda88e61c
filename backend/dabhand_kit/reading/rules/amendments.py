"""Afterthoughts that change a count without its label: "Sorry, make that 1,468"."""

import re
from collections.abc import Sequence
from decimal import Decimal

from dabhand_kit.reading.fields import Doubt, Value
from dabhand_kit.reading.rules.rows import Row
from dabhand_kit.reading.rules.scope import points_elsewhere
from dabhand_kit.reading.rules.search import Search
from dabhand_kit.reading.rules.sightings import distinct
from dabhand_kit.reading.rules.values import excerpt

_SECOND_THOUGHT = re.compile(
    r"\b(?:sorry|apolog\w+|oops|typo|mistake|miscounted|correction|make that|meant|in fact"
    r"|actually|instead of|^edit|^update|(?:total|figure|number|count) (?:is|becomes|should)"
    r"|should (?:be|read|have been) \d|\w+, not \d"
    r"|korrektur|berichtigung|rectifica\w+|erratum|corrección|correzione|correctie)",
    re.IGNORECASE,
)
_WITHDRAWS = re.compile(
    r"\b(?:ignore|disregard) (?:the |my )?(?:below|above|these|earlier|last (?:e?mail|message))"
    r"|^\W*(?:superseded|do not use\W*$)|\b(?:sample|example|test) (?:figures|numbers|data)\W*$"
    r"|(?:^|[,.:] |please )(?:plus|add|subtract|deduct) (?:another )?\d",
    re.IGNORECASE,
)
_EARLIER_MESSAGE = re.compile(r"\W*(?:original|forwarded) message|(?:from|von|de|van) ?: ", re.I)
_LONGEST = 300
_FEW = Decimal(3)


def unamended(value: Value, rows: Sequence[Row], search: Search) -> Value | Doubt:
    """The count, unless a remark elsewhere seems to put another in its place."""
    reply = _reply_above(value, rows)
    for at, row in enumerate(rows):
        text = row.line.text[:_LONGEST]
        withdraws = _WITHDRAWS.search(text)
        may_amend = withdraws or at in reply or _SECOND_THOUGHT.search(text)
        if not may_amend or value.quote in row.line.text or _is_about_another(text, search):
            continue
        offered = search.offer(text, row)
        rivals = [x for x in offered if _may_replace(Decimal(x.value), Decimal(value.value))]
        if rivals or withdraws:
            return Doubt(
                f'seems to correct {search.labels.spoken}: "{excerpt(text)}" Give the right one.',
                candidates=distinct([*rivals, value]),
            )
    return value


def _reply_above(value: Value, rows: Sequence[Row]) -> range:
    """What was written later, if the count stands in an earlier message."""
    start = 0
    for at, row in enumerate(rows):
        if row.line.locator == value.locator and value.quote in row.line.text:
            break
        if _EARLIER_MESSAGE.match(row.line.text):
            start = at
    return range(start)


def _is_about_another(text: str, search: Search) -> bool:
    if points_elsewhere(text) and not _WITHDRAWS.search(text):
        return True
    return not search.labels.occur_in(text) and any(x.occur_in(text) for x in search.figures)


def _may_replace(number: Decimal, count: Decimal) -> bool:
    """With no label, only its size tells which count a number belongs to."""
    return number != count and abs(number - count) <= max(number / 2, count / 2, _FEW)
