"""The numbers in a text, and which of them are figures."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation

from dabhand_kit.reading.calendar_names import MONTHS
from dabhand_kit.references import REFERENCE

_ANY_MONTH = rf"\b(?i:{'|'.join(sorted(MONTHS, key=len, reverse=True))})\b\.?"
# With no year, a short name in small letters may be a word: "12 may close", "3 out".
_MONTH = rf"(?=[A-Z]|[^\W\d]{{4}}){_ANY_MONTH}"
_DAY = r"(?<![\d,.])(?:[0-2]?\d|3[01])(?:st|nd|rd|th|er)?\b(?![,.]?\d|\s?%)"
_DAYS = rf"(?:{_DAY}\.?\s?(?:[-–]|to|and|bis|au|al)\s?)?{_DAY}\.?[\s-](?:of\s|de\s)?"
_YEAR = r"(?:19|20)\d\d\b(?![,.]?\d|\s?%)"
_NOT_A_COUNT = r"(?!\s(?!(?:was|is|as|has|its|this|vs|versus|across)\b)[a-z]+s\b)"
_NUMBERED = (
    "page|table|figure|section|step|week|slide|chapter|part|appendix|row|line|paragraph|"
    "tier|level|phase|version|clause"
)
_NOT_FIGURES = re.compile(
    "|".join(
        [
            r"(?:https?://|www\.)\S+|(?<![\w.+-])[\w.+-]+@[\w-]+\.\w+",
            rf"\b{_YEAR}[-/](?:W\d\d|Q[1-4]|[01]\d(?:[-/][0-3]\d)?)(?:\b|T)",
            rf"\b{_YEAR}\s?[-–/]\s?(?:20)?[23]\d\b(?![,.]\d)",
            r"\b[0-3]?\d(?P<mark>[/.-])[0-3]?\d(?P=mark)(?:19|20)?\d\d\b",
            rf"\b[01]\d/{_YEAR}",
            rf"(?:{_DAYS})?{_ANY_MONTH},?[\s-](?:de\s)?{_YEAR}",
            rf"{_DAYS}{_MONTH}(?:-\d\d\b)?",
            rf"{_MONTH}\s{_DAY}(?:\s?[-–]\s?{_DAY})?{_NOT_A_COUNT}(?:,?\s{_YEAR})?",
            rf"(?:\b(?i:in|for|since|during|until|year|FY|[QH][1-4])|©)\s?{_YEAR}{_NOT_A_COUNT}",
            rf"\b{_YEAR}\s?[QH][1-4]\b",
            r"(?<![\d,.])[0-2]?\d:[0-5]\d(?::[0-5]\d)?\b|\b1?\d(?:\.[0-5]\d)?\s?[ap]\.?m\b",
            r"\b\d{1,3}(?:st|nd|rd|th)\b",
            r"(?<=[a-z]\s)\d{1,4}\s(?:Ltd|Limited|LLP|LLC|Inc|plc|GmbH)\b",
            rf"\b(?i:{_NUMBERED})\s\d{{1,2}}(?:\sof\s\d+)?\b(?![,.]\d|\s?%){_NOT_A_COUNT}",
            r"(?:#|\b(?i:no|nr|ref)\.\s?)\d[\d/-]*\b(?![,.]\d)",
            r"(?:\b(?i:tel|phone|telephone|fax|mobile)\W{1,3}|\+\d{1,3}\s(?=[\d(]+\s\d))[\d\s()+-]{7,}",
            r"^[\s#>*]*(?:\d{1,2}(?:\.\d{1,2})*[.)]|\(\d{1,2}\))\s",
        ]
    ),
    re.MULTILINE,
)
_NUMBER = re.compile(
    r"(?<!\d)(?:(?<![\w%)])[-−+][£$€¥]?)?"
    r"(?P<digits>\d{1,3}(?:[\u00a0\u202f'’]\d{3}\b)+(?:[,.]\d+)?|\d+(?:[,.]\d+)*)"
    r"(?P<unit>\s?%|(?:[kKmM]|bn)\b|\s(?:thousand|million|billion)\b)?"
)
_POWERS = {"": 0, "%": -2, "k": 3, "thousand": 3, "m": 6, "million": 6, "bn": 9, "billion": 9}
_ALONE = re.compile(r"[-−+]?[£$€¥]?[\d,.]+%?")
# Digits joined to a name, as in "INV-204" or "B2B", are part of that name. "EUR12" is money.
_NAME_BEFORE = re.compile(r"(?<!\b(?:EUR|USD|GBP|CHF))(?:(?<=[^\W\d])|(?<=[^\W\d][-_/]))")
_NAME_GOES_ON = re.compile(r"[-_/]")
_NAMES_BY_HEADING = {
    r"(?:\w+\s)?year": r"(?:19|20)\d\d",
    r".*\b(?:id|nr|ref|reference|code|phone|postcode|zip)\.?|.+\sno\.?|no\.|#|week|rank|page|"
    r"(?:invoice|order|ticket|account|case|week|phone|PO)(?: number| #)?": r"[^.,£$€¥%]*",
    r"(?:supplier|vendor|customer|client|company|file)(?: name)?|name|address": r".*[^\W\d]{2}.*",
}


@dataclass(frozen=True)
class Number:
    text: str
    start: int
    end: int
    is_figure: bool
    """It is no date, time, list number or page number, and no part of a name."""


def numbers_in(text: str, file_names: Iterable[str] = (), column: str = "") -> Iterator[Number]:
    """All but those in references. `column` is the heading of the cell that holds `text`."""
    is_named = is_a_name(text, column)
    text = REFERENCE.sub(_blank, text)
    bare = text
    if not _ALONE.fullmatch(text):
        for name in file_names:
            bare = bare.replace(name, " " * len(name))
        bare = _NOT_FIGURES.sub(_blank, bare)
    name_ends = None
    for found in _NUMBER.finditer(text):
        start = found.start("digits")
        continues = name_ends == start - 1 and _NAME_GOES_ON.match(text, start - 1)
        name_ends = found.end() if continues or _NAME_BEFORE.match(text, start) else None
        is_figure = not (is_named or name_ends or bare[start] == " ")
        yield Number(found[0], found.start(), found.end(), is_figure)


def figures_in(text: str, file_names: Iterable[str] = (), column: str = "") -> Iterator[Number]:
    return (number for number in numbers_in(text, file_names, column) if number.is_figure)


def is_a_name(text: str, column: str) -> bool:
    """Under a heading such as "Year" or "Order no.", digits name a thing and do not measure it."""
    return bool(column) and any(
        re.fullmatch(heading, column.strip(), re.IGNORECASE)
        and re.fullmatch(cell, text.strip(" *"))
        for heading, cell in _NAMES_BY_HEADING.items()
    )


def amount(text: str) -> str:
    """One spelling for all the ways to write a number: "6224" for "6,224", "0.04" for "4.0%"."""
    if not (found := _NUMBER.search(text)):
        return text
    digits = re.sub(r"[^\d.,]", "", found["digits"])
    whole, mark, last = digits.rpartition(max(",.", key=digits.rfind))
    is_grouping = digits.count(mark) > 1 or (mark == "," and len(last) == 3 and "." not in whole)
    if mark:
        digits = re.sub(r"\D", "", whole) + "." * (not is_grouping) + last
    sign = "-" * found[0].startswith(("-", "−"))
    return plain(f"{sign}{digits}e{_POWERS[(found['unit'] or '').strip().lower()]}")


def plain(decimal: str) -> str:
    """To the digits that a workbook keeps, so that saving one again changes nothing."""
    try:
        return f"{Decimal(f'{Decimal(decimal):.13e}').normalize() + 0:f}"
    except InvalidOperation:
        return decimal


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])
