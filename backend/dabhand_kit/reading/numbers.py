"""Numbers as people write them: 1,204 or 1.204 or 1 204, (35), 3,4, £12.50, 12%, 1.2k."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

DecimalMark = Literal[".", ","]

CURRENCY_CODES = (
    "USD EUR GBP CHF CAD AUD NZD JPY CNY INR SEK NOK DKK PLN CZK BRL MXN ZAR SGD HKD "
    "HUF RON BGN ISK UAH AED SAR ILS KRW THB MYR IDR NGN KES ARS CLP"
)
CURRENCY = (
    rf"(?:[A-Z]{{0,2}}\$|[£€¥₹₩₽₺₪฿₫₴₦]|{CURRENCY_CODES.replace(' ', '|')}"
    r"|(?:kr|S?Fr|Rs)(?:\.(?=\s?\d))?|zł|Kč|Ft|lei|[Ee]uros?|dollars?)"
)

_SPACES = " \u00a0\u2009\u202f"
_GAP = f"[{_SPACES}]?"
_SIGN = "[-+−–]"
_POWERS = {
    word: power
    for power, written in {
        3: "k K thousand Tsd",
        6: "M mn mln Mio million Millionen millions millones milioni miljoen",
        9: "bn billion Mrd",
    }.items()
    for word in written.split()
}

# Digits that touch other digits through a mark (09:30, 8/11, 10-20) or end a code (INV-227) are
# not a number of their own.
_NUMBER = re.compile(
    rf"""
    (?<!\w)(?<![0-9][-–.,:/'’])(?<!\w-)
    (?P<sign>{_SIGN})?
    (?:(?P<currency>{CURRENCY})(?:{_GAP}[$£€])?{_GAP}(?P<late_sign>{_SIGN})?)?
    (?P<digits>
        [0-9]{{1,3}}(?:[{_SPACES}'’][0-9]{{3}}(?![0-9])){{1,8}}+(?:[.,][0-9]{{1,20}})?+
      | [0-9]{{1,30}}+(?:[.,][0-9]{{1,20}}+){{0,8}}+
      | (?<!\.)\.[0-9]{{1,20}}+
    )
    (?![0-9]|[-–.,:/'’][0-9])
    (?P<exponent>[eE][-+]?[0-9]{{1,2}}\b)?
    (?:[.,][-–]{{1,2}}(?!\w))?  # No cents: 120,–
    (?:{_GAP}(?P<scale>{"|".join(_POWERS)}|(?(currency)m|(?!)))\b(?:\.(?=\ {CURRENCY}))?)?
    (?:{_GAP}(?:(?P<percent>%|per\ ?cent\b)|(?P<unit>{CURRENCY})(?![A-Za-z0-9])))?
    """,
    re.VERBOSE,
)
_SHAPES: dict[DecimalMark, re.Pattern[str]] = {
    # The middle groups of two are India's: 12,34,567.
    ".": re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|\d*)(?:\.\d+)?"),
    ",": re.compile(r"(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,\d+)?"),
}
_NEGATIVE = re.compile(
    r"([^\d(]{0,4})\(([^-+−–]+)\)([^\d(]{0,4})|([^-+−–]+\d)(?:-| ?CR\b)( [^\d(]{1,3})?"
)
_UNGROUPED = str.maketrans("", "", _SPACES + "'’")


class NotANumber(ValueError):
    """The message says what is wrong with the text, and quotes it."""


class AmbiguousNumber(NotANumber):
    """A number such as "1.204", whose mark may set off either thousands or decimals."""


@dataclass(frozen=True)
class WrittenNumber:
    text: str
    start: int
    end: int
    readings: dict[DecimalMark, Decimal]
    """What it is worth under each decimal mark that fits it."""
    percent: bool
    rounded: bool
    money: bool = False

    @property
    def ambiguous(self) -> bool:
        return len(set(self.readings.values())) > 1

    def value(self, decimal_mark: DecimalMark | None = None, *, whole: bool = False) -> Decimal:
        if whole and self.rounded:
            raise NotANumber(f'"{self.text}" is rounded, not an exact count')
        if not self.ambiguous:
            value = next(iter(self.readings.values()))
        elif whole:
            value = max(self.readings.values(), key=abs)
        elif decimal_mark:
            value = self.readings[decimal_mark]
        else:
            either = " or ".join(map(plain, sorted(self.readings.values())))
            raise AmbiguousNumber(f'"{self.text}" could mean {either}')
        if whole and (self.percent or value != value.to_integral_value()):
            raise NotANumber(f'"{self.text}" is not a whole count')
        return value


def read_number(
    text: str, decimal_mark: DecimalMark | None = None, *, whole: bool = False
) -> Decimal:
    """The value of a text that is one number and nothing else. "12%" is 12, and "(35)" is -35.

    "1.204" raises `AmbiguousNumber` unless `decimal_mark` or `whole` (it is a count) settles it.
    """
    number = sole_number(text)
    if number is None:
        raise NotANumber(f'"{text.strip()}" is not a number')
    return number.value(decimal_mark, whole=whole)


def sole_number(text: str) -> WrittenNumber | None:
    """The number that is all of `text`, with a minus written in any of the accountants' ways."""
    text = text.strip()
    negative = _NEGATIVE.fullmatch(text)
    match = _NUMBER.fullmatch("-" + "".join(negative.groups("")).strip() if negative else text)
    number = _written(match) if match else None
    return number and replace(number, text=text, start=0, end=len(text))


def numbers_in(text: str) -> Iterator[WrittenNumber]:
    return filter(None, map(_written, _NUMBER.finditer(text)))


def decimal_mark_of(texts: Iterable[str]) -> DecimalMark | None:
    """The decimal mark that the numbers among `texts` show, if they show one and agree on it."""
    marks: set[DecimalMark] = set()
    for text in texts:
        number = sole_number(text) if "." in text or "," in text else None
        if number and len(number.readings) == 1:
            marks.update(number.readings)
    return marks.pop() if len(marks) == 1 else None


def plain(value: Decimal) -> str:
    """As programs write it: no grouping, no exponent and no trailing zeros."""
    text = f"{value:f}" if value else "0"
    return text.rstrip("0").rstrip(".") if "." in text else text


def with_places_of(quote: str, value: str) -> str:
    """`value` with the trailing zeros that the quote gives it, so that 4.50 stays 4.50."""
    readings = (reading for written in numbers_in(quote) for reading in written.readings.values())
    return next((f"{reading:f}" for reading in readings if reading == Decimal(value)), value)


def _written(match: re.Match[str]) -> WrittenNumber | None:
    digits = match["digits"].translate(_UNGROUPED)
    sign = "" if (match["sign"] or match["late_sign"] or "+") == "+" else "-"
    scale = "M" if match["scale"] == "m" else match["scale"]  # £2m, but not 2m of cable.
    power = int((match["exponent"] or "e0")[1:]) + _POWERS.get(scale, 0)
    readings: dict[DecimalMark, Decimal] = {}
    for mark, shape in _SHAPES.items():
        grouping = "," if mark == "." else "."
        grouped_twice = grouping in digits and digits != match["digits"]
        if shape.fullmatch(digits) and not grouped_twice:
            bare = digits.replace(grouping, "").replace(mark, ".")
            readings[mark] = Decimal(f"{sign}{bare}e{power}")
    if match["currency"] in ("$", "US$", "£") and "," in digits and "." in readings:
        readings.pop(",", None)  # Where these signs lead, a comma only ever groups.
    if not readings:
        return None
    rounded = bool(match["scale"] or match["exponent"])
    money = bool(match["currency"] or match["unit"])
    return WrittenNumber(match[0], *match.span(), readings, bool(match["percent"]), rounded, money)
