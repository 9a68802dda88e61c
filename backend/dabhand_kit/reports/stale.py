"""Telling what belongs to an old report from what belongs to the paper that it is on."""

import re
from collections.abc import Iterator, Set

from dabhand_kit.handing.numbers import amount, figures_in
from dabhand_kit.reading.dates import MONTH_NAME, dates_in
from dabhand_kit.reading.numbers import numbers_in
from dabhand_kit.word.package import Element, W
from dabhand_kit.word.text import own_text, splice

_ADDRESS = re.compile(
    r"(?i:\b(?:street|st|road|rd|lane|avenue|ave|way|drive|square|house|park|suite|floor|unit|box"
    r"|rue|boulevard|calle|via|platz|tel|phone|fax|mobile|iban|bic|sort code|account no|registered"
    r"|company (?:no|number|reg\w*)|charity|vat (?:no|number|reg\w*)|ust|hrb|siret|siren|kvk"
    r"|capital|est|since)\b|stra(?:ß|ss)e\b|str\.|straat\b|weg\b)"
    r"|@|www\.|\b[A-Z]{2} \d{5}\b|(?:^|, )\d{4,5} ?(?:[A-Z]{2} )?[A-Z][a-zäöü]+$"
)
_SEGMENT = re.compile(r"[^|·•\t]+")
_PERIOD = re.compile(
    rf"\b(?:(?:{MONTH_NAME})\.? ?(?:[-–]|to) ?)?(?:{MONTH_NAME})\.?,? (?:de )?20\d\d\b"
    r"|\b[QH][1-4][ /]20\d\d\b|\b(?:week|KW) \d\d?(?:[ ,/]+20\d\d)?\b|\b[01]\d/20\d\d\b"
    r"|\b20\d\d-[01]\d\b(?!-)|(?-i:\b(?:January|February|March|April|June|July|August|September"
    r"|October|November|December)\b)",
    re.IGNORECASE,
)
_ENDING = re.compile(r"(?:(?:week|month|period) (?:end|commenc)\w+|w/[ec]):? $", re.IGNORECASE)


def old_figures(paragraph: Element) -> list[str]:
    """Its numbers, less those of an address or a registration."""
    return [
        number.text
        for segment in _SEGMENT.findall(own_text(paragraph))
        if not _is_an_address(segment)
        for number in figures_in(segment)
    ]


def has_a_date(text: str) -> bool:
    return any(_dates(text))


def redate(paragraph: Element) -> None:
    """Its dates and periods become placeholders."""
    for start, end, name in sorted(_dates(own_text(paragraph)), reverse=True):
        splice(paragraph, start, end, f"{{{{{name}}}}}")


def take_out_figures(paragraph: Element, old: Set[str]) -> Iterator[str]:
    """From a header or a footer: each part that repeats the body, or has money or a rate."""
    # A lone number there may be the page's.
    has_a_field = next(paragraph.iter(f"{W}fldChar", f"{W}fldSimple"), None) is not None
    for segment in reversed([*_SEGMENT.finditer(own_text(paragraph))]):
        text = segment[0]
        figures = [one.text for one in figures_in(text) if not (has_a_field and len(one.text) < 3)]
        is_a_result = any(one.money or one.percent for one in numbers_in(text)) or ":" in text
        if figures and not _is_an_address(text) and (is_a_result or old & {*map(amount, figures)}):
            start = len(own_text(paragraph)[: segment.start()].rstrip("|·• "))
            splice(paragraph, start, segment.start() + len(text.rstrip()), "")
            yield text.strip()


def _is_an_address(text: str) -> bool:
    is_priced = any(one.money or one.percent for one in numbers_in(text))
    is_a_sentence = len(text.split()) > 6 and text.rstrip().endswith(".") and "egist" not in text
    found = _ADDRESS.search(text.strip())
    return bool(found) and not is_a_sentence and (not is_priced or "capital" in text.lower())


def _dates(text: str) -> Iterator[tuple[int, int, str]]:
    days = [one for one in dates_in(text) if one.last.year or one.is_range]
    for day in days:
        lead = _ENDING.search(text[max(day.start - 30, 0) : day.start])
        start = day.start - len(lead[0]) if lead else day.start
        yield start, day.end, "Period" if lead or day.is_range else "Date"
    for found in _PERIOD.finditer(text):
        is_a_day = any(day.start < found.end() and found.start() < day.end for day in days)
        if not is_a_day and not _is_an_address(text[found.start() : found.end() + 8]):
            yield found.start(), found.end(), "Period"
