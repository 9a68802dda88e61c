"""Remarks that make a report's counts less than the whole: "Figures are for the North only"."""

import re
from collections.abc import Sequence

from dabhand_kit.reading.fields import Doubt, Value
from dabhand_kit.reading.rules.headings import names_a_part
from dabhand_kit.reading.rules.labels import GRAMMAR, LONGEST_LABEL, words
from dabhand_kit.reading.rules.rows import Row
from dabhand_kit.reading.rules.search import Search
from dabhand_kit.reading.rules.values import excerpt

_PROVISIONAL = re.compile(
    r"\b(?:provisional|preliminary|estimated?s?|partial|part[- ]week|incomplete|unconfirmed"
    r"|approximate|so far|placeholders?|dummy|vorläufig\w*|geschätzt|provisoires?|provvisori\w*)\b",
    re.IGNORECASE,
)
_FIGURES = {"figure", "number", "count", "total", "data", "volume", "stat", "report", "period"}
_BEFORE_THEM = GRAMMAR | {
    "please",
    "note",
    "that",
    "nb",
    "caveat",
    "these",
    "all",
    "week",
    "i",
    "os",
}
_IN_PART = re.compile(
    r"(?<!not )(?<!use )\b(?:only|nur|uniquement|seulement|s[oó]lo|apenas|alleen)\b"
    r"(?! (?:slightly|just|a |to |rose|fell|\d))"
    r"|\bnot (?:yet )?(?:included|in yet|counted)\b|\b(?:are|is) (?:still )?missing\b",
    re.IGNORECASE,
)
_LEAVES_OUT = re.compile(
    r"\b(?:exclud\w+|excl\b\.?|(?:do|does) not include|without) (.{1,30})", re.I
)
_SCOPE = re.compile(
    r"(?:channel|queue|priority|category|filter|scope|coverage)s? ?[:|] ?(.+)", re.I
)
_SEVERAL_WEEKS = re.compile(
    r"\b(?:cover(?:s|ing)|(?:figures|numbers|totals) (?:are )?for) (?:the )?(?:last |past |a )?"
    r"(?:(?:two|three|four|both|[2-4]) weeks|fortnight)"
    r"|^(?:\w+ for the )?(?:[2-9]|1[0-3]|two|three|four|five)[- ]weeks?(?: period)? (?:end|to\b)"
    r"|\b(?:figures|numbers|totals) are (?:cumulative|(?:\w+ )?averages)",
    re.IGNORECASE,
)
_LONGER_REPORT = {"monthly", "quarterly", "annual", "fortnight", "fortnightly", "biweekly"}
_OPENING_LINES = 4
_SENTENCE_END = re.compile(r"(?<=[.!?])\s")
_FOOTNOTE = "*†‡¹²³"
_LONGEST = 300


def is_provisional(text: str) -> bool:
    return bool(_PROVISIONAL.search(text[:_LONGEST]))


def covered(value: Value, rows: Sequence[Row], search: Search) -> Value | Doubt:
    """The count, unless the document says somewhere that it is partial or not final."""
    if remark := _of_a_longer_period(rows, search):
        return Doubt(
            f'says "{excerpt(remark)}", so its {search.labels.spoken} may not be one week\'s. '
            "Give the week's own figure, or leave the file out.",
            candidates=(value,),
        )
    marks = [mark for mark in _FOOTNOTE if mark in value.quote]
    for row in rows:
        text = row.line.text[:_LONGEST]
        is_its_footnote = bool(marks) and text.startswith((*marks, "- ", "• "))
        for sentence in _SENTENCE_END.split(text):
            if _limits(sentence, search, is_its_footnote=is_its_footnote):
                spoken = search.labels.spoken
                return Doubt(
                    f'says "{excerpt(sentence)}", so its {spoken} may not be the whole. '
                    "Give the full figure.",
                    candidates=(value,),
                )
    return value


def _of_a_longer_period(rows: Sequence[Row], search: Search) -> str | None:
    """What shows that "Period ending" is not a week's end, where weeks were asked for."""
    if not any("week" in labels.spoken.lower() for labels in search.asked):
        return None
    for row in rows:
        if _SEVERAL_WEEKS.search(row.line.text[:_LONGEST]):
            return row.line.text
    opening = search.conventions.document.lines[:_OPENING_LINES]
    texts = [line.text[:LONGEST_LABEL] for line in opening if not line.text.endswith(".")]
    if any({"week", "weekly"} & set(words(row.line.text[:LONGEST_LABEL])) for row in rows):
        return None
    return next((x for x in texts if _LONGER_REPORT & set(words(x))), None)


def _limits(sentence: str, search: Search, *, is_its_footnote: bool) -> bool:
    if scope := _SCOPE.fullmatch(sentence):
        return names_a_part(scope[1][:LONGEST_LABEL], ()) or bool(_IN_PART.search(scope[1]))
    left_out = _LEAVES_OUT.search(sentence)
    # Leaving out spam is how tickets are counted, but leaving out the North is not.
    leaves_out = left_out and names_a_part(left_out[1], (), places_only=True)
    if not (leaves_out or _IN_PART.search(sentence) or is_provisional(sentence)):
        return False
    own = _BEFORE_THEM | (search.labels.vocabulary - _FIGURES)
    subject = next((word for word in words(sentence) if word not in own), "")
    is_a_tag = len(sentence.split()) <= 4 and names_a_part(sentence, (), places_only=True)
    return is_its_footnote or is_a_tag or subject in _FIGURES
