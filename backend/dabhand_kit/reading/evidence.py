"""Checking a value that a model claims against the document that it quotes.

This runs in the server on untrusted text: standard library only, and linear in the document.
"""

import re
from collections.abc import Callable, Iterable
from datetime import date
from decimal import Decimal

from dabhand_kit.reading.conventions import Conventions, UnclearDate
from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.document import Document
from dabhand_kit.reading.fields import Doubt, Field, Value
from dabhand_kit.reading.hedges import is_hedged
from dabhand_kit.reading.numbers import (
    AmbiguousNumber,
    NotANumber,
    WrittenNumber,
    numbers_in,
    plain,
    sole_number,
)
from dabhand_kit.reading.quotes import Place, folded, places_of, spans_of
from dabhand_kit.reading.scales import without_scale

_SMALL_NUMBERS = (
    "no|none|nil|zero one two three four five six seven eight nine ten eleven twelve thirteen "
    "fourteen fifteen sixteen seventeen eighteen nineteen twenty"
)
_SPELLED = {
    Decimal(number): re.compile(
        rf"(?<![\w-])(?<!ty )(?<!hundred and )(?<!thousand and )(?:{words})(?![\w-]|\.\s?\d)"
        r"(?! (?:hundred|thousand|million|dozen|one|two|three|four|five|six|seven|eight|nine)\b)",
        re.IGNORECASE,
    )
    for number, words in enumerate(_SMALL_NUMBERS.split())
}
# Scripts that are written without spaces have no word edges to keep to.
_LETTER = r"[^\W\u0e00-\u0eff\u3040-\u9fff]"
_INSIDE_A_WORD = re.compile(
    rf"(?<={_LETTER}){_LETTER}|(?<=\w)[-./,]\d|(?<=\w[-./,])\d|(?<=\d)-\w|(?<=\d-)\w"
)
_REACH = 20
"""Enough to see the brackets and the currency around a number."""


class Unsupported(Exception):
    """The document does not bear the claim out. The message tells the model what to mend."""


class Undecided(Unsupported):
    """The quote is sound, but the document leaves its value open, so only a person can say."""

    def __init__(self, message: str, problem: str, candidates: Iterable[Value]) -> None:
        super().__init__(message)
        self.doubt = Doubt(problem, candidates=tuple(candidates))


def check(
    document: Document, field: Field, value: str, quote: str, line: int | None = None
) -> Value:
    """The claim in canonical form, with the document's own words and their real place.

    A quote that runs over several lines has a newline between them, and the first one's locator.
    """
    if field.type == "list":
        raise Unsupported(f"{field.name} is a list. Give a value and a quote for each column.")
    if not folded(quote):
        raise Unsupported("The quote is empty. Copy the words that hold the value.")
    conventions = Conventions(document)
    refusal: Unsupported | None = None
    for place in places_of(quote, document, line):
        try:
            return _CHECKS[field.type](value.strip(), place, field, conventions)
        except Unsupported as error:
            refusal = refusal or error
    raise refusal or Unsupported(
        "The quote is not in the document. Copy the words exactly, leaving none out."
    )


def _number(claim: str, place: Place, field: Field, conventions: Conventions) -> Value:
    if not re.fullmatch(r"[-+]?[0-9]{1,30}(\.[0-9]{1,30})?", claim):
        raise Unsupported("Give the value as a plain decimal, such as 1204 or -3.4.")
    wanted = Decimal(claim)
    refusal = Unsupported(
        f"{claim} is not in the quote. Quote the words that state it; do not work it out."
    )
    in_dates = {
        at for day in dates_in(place.text) if day.last.year for at in range(day.start, day.end)
    }
    for number in numbers_in(without_scale(place.text, field)):
        if number.end <= place.start or number.start >= place.end or number.start in in_dates:
            continue
        try:
            if wanted in _values(number, wanted, place, field, conventions):
                return place.citing(plain(wanted), rounded=number.rounded)
        except Unsupported as error:
            refusal = refusal if isinstance(refusal, Undecided) else error
    spelled = _SPELLED[wanted].finditer(place.text) if wanted in _SPELLED else ()
    if any(
        not _cut_off(place, *x.span()) and not is_hedged(place.text, *x.span()) for x in spelled
    ):
        return place.citing(plain(wanted))
    raise refusal


def _values(
    number: WrittenNumber, wanted: Decimal, place: Place, field: Field, rest: Conventions
) -> set[Decimal]:
    """What a number of the quote may be claimed as."""
    if any(map(str.isdigit, _cut_off(place, number.start, number.end))):
        raise Unsupported(f'The quote cuts a number short: the document says "{number.text}".')
    hedged = is_hedged(place.text, number.start, number.end)
    if wanted in number.readings.values() and (hedged or (number.rounded and field.whole)):
        how = "only roughly" if hedged else "rounded"
        raise Undecided(
            f'The document gives "{number.text}" {how}. Say that it is not exact.',
            f'gives {field.spoken} {how} ("{number.text}"). Replace it with the exact figure.',
            [place.citing(plain(wanted), rounded=True)],
        )
    try:
        values = {rest.number(number, field)}
    except AmbiguousNumber:
        values = set(number.readings.values())
        # The model has read it in context, but is believed only on the likeliest: 1,204 as 1204.
        if wanted in values and not ("," in number.text and wanted == max(values, key=abs)):
            raise Undecided(
                f'Nothing shows which "{number.text}" means. Say that it is unclear.',
                f'gives {field.spoken} as "{number.text}", which can be read in two ways.',
                [place.citing(plain(value)) for value in sorted(values)],
            ) from None
    except NotANumber as error:
        raise Unsupported(f"{error}. If the document gives no exact figure, say so.") from None
    return _signed(values, number, place.text)


def _signed(values: set[Decimal], number: WrittenNumber, text: str) -> set[Decimal]:
    before = text[max(0, number.start - _REACH) : number.start]
    after = text[number.end : number.end + _REACH]
    cell = re.split(r"[|:\n]", before)[-1] + number.text + re.split(r"[|\n]", after)[0]
    negated = {-abs(value) for value in values}
    if ("(" in cell or cell.strip().endswith(("-", "CR"))) and _is_negative(cell):
        return negated
    # In a sentence, brackets may be an accountant's minus or only brackets.
    return values | negated if before.endswith("(") and after.startswith(")") else values


def _is_negative(cell: str) -> bool:
    number = sole_number(cell)
    return number is not None and min(number.readings.values()) < 0


def _date(claim: str, place: Place, field: Field, conventions: Conventions) -> Value:
    try:
        wanted = date.fromisoformat(claim)
    except ValueError:
        raise Unsupported("Give the value as a real date in the form 2026-11-08.") from None
    problem = f"{claim} is not in the quote. Quote the whole date; do not work it out."
    for written in dates_in(place.text):
        if written.end <= place.start or written.start >= place.end:
            continue
        text = place.text[written.start : written.end]
        try:
            first, last = conventions.days(written, field)
        except UnclearDate as error:
            problem = f'"{text}" {error}. Quote a clearer date, or say that it is unclear.'
            if wanted.isoformat() in (readings := error.readings(field)):
                reason = f'gives {field.spoken} as "{text}", which {error}. {error.advice}'
                raise Undecided(problem, reason, map(place.citing, readings)) from None
            continue
        ends = {"first": [first], "last": [last], None: [first, last]}[field.of_range]
        if wanted in ends:
            return place.citing(wanted.isoformat())
        problem = f'"{text}" gives {" and ".join(sorted(set(map(str, ends))))}, not {claim}.'
    raise Unsupported(problem)


def _text(claim: str, place: Place, field: Field, conventions: Conventions) -> Value:
    for start, end in spans_of(claim, place.quote):
        start, end = start + place.start, end + place.start
        if not any(_INSIDE_A_WORD.match(place.text, edge) for edge in (start, end)):
            return place.citing(" ".join(place.text[start:end].split()))
    raise Unsupported("The value is not in the quote. Give it whole, in the document's words.")


def _cut_off(place: Place, start: int, end: int) -> str:
    """The part of `place.text[start:end]` that lies outside the quote."""
    return place.text[start : min(end, place.start)] + place.text[max(start, place.end) : end]


_CHECKS: dict[str, Callable[[str, Place, Field, Conventions], Value]] = {
    "number": _number,
    "date": _date,
    "text": _text,
}
