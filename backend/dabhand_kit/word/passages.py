"""A Word file's text, a paragraph at a time, however its runs are split."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from dabhand_kit.word.package import Element, Package, W

_PICTURE = "{http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing}docPr"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"


@dataclass(frozen=True)
class Paragraph:
    place: str
    pieces: list[Element]
    """Its text elements, tabs and breaks, in order."""
    is_spare: bool
    """Word keeps a second copy of each text box for older readers."""

    @property
    def text(self) -> str:
        return "".join(map(text_of, self.pieces))


def text_of(piece: Element) -> str:
    return (piece.text or "") if piece.tag == f"{W}t" else "\t"


def paragraphs(package: Package) -> Iterator[Paragraph]:
    for story, root in package.stories():
        rows = {
            row: f"table {table_number}, row {row_number}"
            for table_number, table in enumerate(root.iter(f"{W}tbl"), 1)
            for row_number, row in enumerate(table.iterchildren(f"{W}tr"), 1)
        }
        numbers = count(1)
        for paragraph in list(root.iter(f"{W}p")):
            pieces = [
                piece
                for piece in paragraph.iter(f"{W}t", f"{W}tab", f"{W}br")
                if _nearest(piece, f"{W}p") is paragraph and _nearest(piece, f"{W}pPr") is None
            ]
            if pieces:
                row = _nearest(paragraph, f"{W}tr")
                place = rows[row] if row is not None and row in rows else None
                place = story or place or f"paragraph {next(numbers)}"
                yield Paragraph(place, pieces, _nearest(paragraph, _FALLBACK) is not None)


def pictures(package: Package) -> Iterator[tuple[str, Element]]:
    """Each picture's place, and the element whose `descr` describes it."""
    found = (picture for _, root in package.stories() for picture in root.iter(_PICTURE))
    for number, picture in enumerate(found, 1):
        yield f"picture {number}", picture


def _nearest(element: Element, tag: str) -> Element | None:
    return next(element.iterancestors(tag), None)
