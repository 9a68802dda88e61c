"""Reading the text that stands where a field's value should."""

import re
from collections.abc import Sequence

from dabhand_kit.reading.advice import how_to_state
from dabhand_kit.reading.calendar_names import WEEKDAYS
from dabhand_kit.reading.conventions import Conventions, UnclearDate
from dabhand_kit.reading.dates import MONTH_NAME, WrittenDate, dates_in
from dabhand_kit.reading.fields import Field
from dabhand_kit.reading.hedges import is_hedged
from dabhand_kit.reading.numbers import (
    CURRENCY,
    NotANumber,
    numbers_in,
    plain,
    sole_number,
)
from dabhand_kit.reading.rules.labels import Labels, names_a_span, words
from dabhand_kit.reading.rules.tails import is_harmless
from dabhand_kit.reading.scales import without_scale

_PLACEHOLDER = re.compile(
    r"[-–—?.…_]+|n[/.]?a\.?|tb[acd]|none|nil|zero|null|nan|pending|unknown|missing|not available"
    r"|#(?:[a-z/0]{3,}[!?]|n/a|#+)|err:\d+|\[.*\]|\[unclear in the scan\].*",
    re.IGNORECASE,
)
_ZERO = re.compile(r"(?:none|nil|zero)(?: this (?:week|period))?[.!]?", re.IGNORECASE)
_VALUE_LIKE = re.compile(
    rf"""(?:(?:about|around|approx\w*|roughly|nearly|almost|over|under|circa|ca?|est|from
             |environ|etwa|rund|aprox|du|vom|del|dal|van|{"|".join(WEEKDAYS)})\W{{1,2}})?
         (?:{MONTH_NAME}|the\s|\W?(?-i:{CURRENCY}))?\W{{0,3}}
         \d++(?![-\s]?(?:week|wk|day|month)|(?:st|nd|rd)\s(?!of|{MONTH_NAME}))""",
    re.VERBOSE | re.IGNORECASE,
)
_THIS_WEEK = re.compile(
    r"(?:(?:last|previous) week:? [\d.,' ]+[,;/] )?this (?:week|period):? ", re.IGNORECASE
)
_BEFORE_A_DATE = re.compile(
    r"(?:from|between|on|the|du|le|vom|am|del?|el|dal|il|van|od|(?:mo|di|mi|do|fr|sa|so|dim|dom|zo)\W*"
    r"|(?:week|wk|[ck]?w|woche|semaine|semana|settimana)? ?\d\d? ?[(,:–-])? ?",
    re.IGNORECASE,
)
_REGISTRATION = re.compile(r"[\d ]{8,}")
_MOST_WORDS_OF_AN_ID = 3
_LONGEST_VALUE = 500


class Unclear(Exception):
    """The message follows the file's name."""

    def __init__(self, problem: str, advice: str = "", readings: Sequence[str] = ()) -> None:
        super().__init__(problem)
        self.advice = advice
        self.readings = readings

    def reason(self, field: Field) -> str:
        return f"{self} {self.advice or how_to_state(field)}"


class Unrelated(Unclear):
    """The text is no attempt at a value, so one that stands elsewhere may still be taken."""


def looks_like_value(text: str) -> bool:
    """Whether a number, a date or a stand-in for one begins the text."""
    return bool(_VALUE_LIKE.match(text) or _PLACEHOLDER.fullmatch(text))


def excerpt(text: str) -> str:
    return text if len(text) <= 60 else text[:59].rstrip() + "…"


def read_value(text: str, label: str, labels: Labels, conventions: Conventions) -> str:
    """The canonical form of `text`, which stands beside or below `label`."""
    if not text:
        raise Unclear(f"leaves {labels.spoken} blank.", "Fill it in.")
    if text.startswith("[formula"):
        raise Unclear(
            f"has a formula with no saved result for {labels.spoken}.",
            "Open it in a spreadsheet program and save it again.",
        )
    if "[unclear in the scan]" in text:
        raise Unclear(f"is too faint to read for {labels.spoken}.", "Scan it again, or type it in.")
    if labels.field.whole and _ZERO.fullmatch(text):
        return "0"
    if _PLACEHOLDER.fullmatch(text):
        raise Unclear(
            f'has "{excerpt(text)}" in place of {labels.spoken}.',
            "Fill it in, or leave the file out if it is a blank template.",
        )
    if labels.field.type == "text":
        return _text(text, label, labels)
    if len(text) > _LONGEST_VALUE:
        raise Unrelated(f"has a long passage in place of {labels.spoken}.")
    if labels.field.type == "number":
        return _number(text, label, labels, conventions)
    return _date(text, label, labels, conventions)


def day_of(text: str, written: WrittenDate, field: Field, conventions: Conventions) -> str:
    given = f'gives {field.spoken} as "{text[written.start : written.end]}"'
    try:
        first, last = conventions.days(written, field)
    except UnclearDate as error:
        raise Unclear(f"{given}, which {error}.", error.advice, error.readings(field)) from None
    if first != last and not field.of_range:
        raise Unclear(f"{given}, which is more than one day.")
    return (first if field.of_range == "first" else last).isoformat()


def _text(text: str, label: str, labels: Labels) -> str:
    given = f'gives {labels.spoken} as "{excerpt(text)}"'
    if label and ": " in text:
        raise Unclear(f"{given}, which runs into a label.")
    if labels.is_an_id and len(text.split()) > _MOST_WORDS_OF_AN_ID:
        raise Unrelated(f"{given}, which has other words in it.")
    return text.removeprefix("#") if labels.is_an_id else text


def _number(text: str, label: str, labels: Labels, conventions: Conventions) -> str:
    given = f'gives {labels.spoken} as "{excerpt(text)}"'
    text = text[lead.end() :] if (lead := _THIS_WEEK.match(text)) else text
    text = without_scale(text, labels.field).rstrip()
    if text.startswith("+") and labels.field.whole:
        raise Unrelated(f"{given}, which is a change and not a count.")
    number = sole_number(text) or next(numbers_in(text), None)
    if number and is_hedged(text, number.start, number.end):
        raise Unclear(f"{given}, which is not exact.", "Replace it with the exact figure.")
    if not number or number.start or not is_harmless(text[number.end :], labels):
        problem = Unclear if looks_like_value(text) else Unrelated
        raise problem(f"{given}, which is not a plain number.")
    if labels.has_a_rate and (number.percent or _REGISTRATION.fullmatch(number.text)):
        raise Unrelated(f"{given}, which is not an amount.")
    plurals = {x.lower() for x in (labels.spoken, *labels.field.labels)}
    if f"{label.lower()}s" in plurals and re.fullmatch(r"\d{4,}", text):
        raise Unrelated(f"{given}, which may be the number of just one.")
    unit = " ".join(words(text[number.end :])[:1])
    if label and not labels.match(label) and not labels.match(f"{label} {unit}"):
        raise Unrelated(f"{given}, without the unit that was asked for.")
    try:
        return plain(conventions.number(number, labels.field))
    except NotANumber as error:
        raise Unclear(f"is unclear about {labels.spoken}: {error}.") from None


def _date(text: str, label: str, labels: Labels, conventions: Conventions) -> str:
    given = f'gives {labels.spoken} as "{excerpt(text)}"'
    dates = dates_in(text)
    if not dates or not _BEFORE_A_DATE.fullmatch(text, 0, dates[0].start):
        raise Unrelated(f"{given}, which is not a plain date.")
    first = dates[0]
    if labels.field.of_range and not first.is_range and names_a_span(words(label)):
        raise Unrelated(f"{given}, which could be the first day or the last.")
    if len(dates) > 1 and words(text[first.end : dates[1].start]) in [(), ("or",)]:
        raise Unclear(f"{given}, which is more than one date.")
    return day_of(text, first, labels.field, conventions)
