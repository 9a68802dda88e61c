"""Numbers that were typed into a document, and so lead back to nothing."""

import calendar
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dabhand_kit.references import REFERENCE
from dabhand_kit.word import sources
from dabhand_kit.word.package import Element, Package, W
from dabhand_kit.word.passages import paragraphs, pictures
from dabhand_kit.word.text import pieces_of, text_of

_MONTH = rf"\b(?:{'|'.join([*calendar.month_name[1:], *calendar.month_abbr[1:], 'Sept'])})\b\.?"
_DAY = r"(?<![\d,.])(?:[0-2]?\d|3[01])(?:st|nd|rd|th)?\b(?![,.]?\d|\s?%)"
_YEAR = r"(?:19|20)\d\d\b(?![,.]?\d)"
_NOT_FIGURES = re.compile(
    "|".join(
        [
            rf"\b{_YEAR}-(?:W\d\d|[01]\d(?:-[0-3]\d)?)\b",
            r"\b[0-3]?\d([/.])[0-3]?\d\1(?:19|20)?\d\d\b",
            rf"(?:{_DAY}\s?(?:[-–]|to|and)\s?)?{_DAY}\s(?:of\s)?{_MONTH}(?:,?\s{_YEAR})?",
            rf"{_MONTH}(?:\s{_DAY}(?!\s[a-z]+s\b))?(?:,?\s{_YEAR})?",
            rf"\b(?:in|for|since|during|until|year|FY|[QH][1-4]|©)\s?{_YEAR}(?!\s[a-z]+s\b)",
            r"\b[0-2]?\d:[0-5]\d\b",
            r"\b(?:[Pp]age|Table|Figure|Section|Step|Week)\s\d{1,2}(?:\sof\s\d+)?\b(?![,.]\d)",
            r"^\s*\d{1,2}(?:\.\d{1,2})*[.)]\s",
        ]
    )
)
_COUNTING_FIELD = re.compile(r"\s*(PAGE|NUMPAGES|SECTIONPAGES|PAGEREF|SEQ|TOC)\b", re.IGNORECASE)
# Digits joined to a name, as in "INV-204" or "B2B", are part of that name.
_NUMBER = re.compile(r"(?<![\w.,])(?<![^\W\d]-)[-−+]?\d+(?:[,.\u00a0\u202f]\d+)*%?")


@dataclass(frozen=True)
class BareNumber:
    text: str
    place: str
    context: str


def bare_numbers(package: Package, file_names: Sequence[str]) -> Iterator[BareNumber]:
    names = sorted((n for n in file_names if re.search(r"\d.*\.", n)), key=len, reverse=True)
    for place, text in _passages(package):
        for found in numbers_in(text, names):
            context = text[max(found.start() - 30, 0) : found.end() + 30].strip()
            yield BareNumber(found[0], place, context)


def numbers_in(text: str, file_names: Sequence[str] = ()) -> Iterator[re.Match[str]]:
    """All but dates, times, list numbers, page numbers and the digits in files' names."""
    for name in file_names:
        text = text.replace(name, " " * len(name))
    for pattern in (_NOT_FIGURES, REFERENCE):
        text = pattern.sub(lambda match: " " * len(match[0]), text)
    return _NUMBER.finditer(text)


def _passages(package: Package) -> Iterator[tuple[str, str]]:
    cited = {p for element in sources.generated(package.body) for p in element.iter(f"{W}p")}
    counted = {piece for _, root in package.stories() for piece in _counted_by_word(root)}
    for paragraph in paragraphs(package):
        is_page_number = paragraph.place in ("header", "footer") and paragraph.text.isdigit()
        if not (paragraph.is_spare or is_page_number or paragraph.element in cited):
            typed = (piece for piece in pieces_of(paragraph.element) if piece not in counted)
            yield paragraph.place, "".join(map(text_of, typed))
    for place, picture in pictures(package):
        yield place, picture.get("descr", "")


def _counted_by_word(root: Element) -> Iterator[Element]:
    """The text that Word saves in a field such as the page number, or a table of contents."""
    codes: list[str] = []
    for element in root.iter(f"{W}fldChar", f"{W}instrText", f"{W}t"):
        edge = element.get(f"{W}fldCharType")
        if edge == "begin":
            codes.append("")
        elif edge == "end":
            del codes[-1:]
        elif element.tag == f"{W}instrText" and codes:
            codes[-1] += element.text or ""
        elif element.tag == f"{W}t":
            simple = [
                field.get(f"{W}instr", "") for field in element.iterancestors(f"{W}fldSimple")
            ]
            if any(map(_COUNTING_FIELD.match, [*codes, *simple])):
                yield element
