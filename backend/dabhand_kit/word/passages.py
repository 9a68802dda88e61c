"""A Word file's paragraphs and pictures, each with the place where a reader would look for it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from dabhand_kit.word.package import Element, Package, W
from dabhand_kit.word.text import is_spare, nearest, own_text, pieces_of

PICTURE = "{http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing}docPr"

_COUNTING_FIELD = re.compile(r"\s*(PAGE|NUMPAGES|SECTIONPAGES|PAGEREF|SEQ|TOC)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Paragraph:
    place: str
    element: Element
    is_spare: bool

    @property
    def text(self) -> str:
        return own_text(self.element)


def paragraphs(package: Package) -> Iterator[Paragraph]:
    for story, root in package.stories():
        rows = {
            row: f"table {table_number}, row {row_number}"
            for table_number, table in enumerate(root.iter(f"{W}tbl"), 1)
            for row_number, row in enumerate(table.iterchildren(f"{W}tr"), 1)
        }
        numbers = count(1)
        for paragraph in list(root.iter(f"{W}p")):
            if pieces_of(paragraph):
                row = nearest(paragraph, f"{W}tr")
                place = rows[row] if row is not None and row in rows else None
                place = story or place or f"paragraph {next(numbers)}"
                yield Paragraph(place, paragraph, is_spare(paragraph))


def pictures(package: Package) -> Iterator[tuple[str, Element]]:
    """Each picture's place, and the element whose `descr` describes it."""
    found = (picture for _, root in package.stories() for picture in root.iter(PICTURE))
    kept = (picture for picture in found if nearest(picture, f"{W}del") is None)
    for number, picture in enumerate(kept, 1):
        yield f"picture {number}", picture


def counted_by_word(root: Element) -> Iterator[Element]:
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
