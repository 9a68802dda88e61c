"""The numbers in a text, and which of them are figures."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation

from dabhand_kit.handing.not_figures import NOT_FIGURES
from dabhand_kit.references import REFERENCE

_NUMBER = re.compile(
    r"(?<!\d)(?:(?<![\w%)])[-−+][£$€¥]?)?"
    r"(?P<digits>\d{1,3}(?:[\u00a0\u202f'’]\d{3}\b)+(?:[,.]\d+)?|\d+(?:[,.]\d+)*)"
    r"(?P<unit>\s?%|(?:[kKmM]|bn)\b|\s(?:thousand|million|billion|per ?cent)\b)?"
)
_POWERS = {"": 0, "k": 3, "thousand": 3, "m": 6, "million": 6, "bn": 9, "billion": 9}
_POWERS |= dict.fromkeys(("%", "percent", "per cent"), -2)
_ALONE = re.compile(r"[-−+]?[£$€¥]?[\d,]*\.?\d*%?")
# Digits joined to a name, as in "INV-204" or "B2B", are part of that name. "EUR12" is money,
# "Total-6,224" is written as no name is, and East Asian scripts have no spaces to join.
_LETTER = r"[^\W\d\u2e80-\ud7ff]"
_NAME_BEFORE = re.compile(
    r"(?<!\b(?:EUR|USD|GBP|CHF|JPY|CNY|INR|AUD|CAD|NZD|SEK|NOK|DKK|PLN|CZK|ZAR))(?<!\b(?:Rs|kr))"
    rf"(?:(?<={_LETTER})|(?<={_LETTER}[-_/]))(?!\d{{1,3}},\d{{3}}\b|[\d.]+%)"
)
_SECTION = re.compile(r"^\d\d?\.\d\d?(?=\s+[A-Z])|^\d\d?(?=\t)")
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


def numbers_in(
    text: str, file_names: Iterable[str] = (), column: str = "", is_heading: bool = False
) -> Iterator[Number]:
    """All but those in references. `column` is the heading of the cell that holds `text`."""
    is_named = is_a_name(text, column)
    text = REFERENCE.sub(_blank, text)
    bare = text
    if not _ALONE.fullmatch(text):
        for name in file_names:
            bare = bare.replace(name, " " * len(name))
        bare = _SECTION.sub(_blank, bare) if is_heading else bare
        bare = NOT_FIGURES.sub(_blank, bare)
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
