"""What is printed on a page. Lengths are in points, from the top left of the page as it is seen."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from pdfminer.pdffont import PDFFont
from pdfminer.utils import Matrix, apply_matrix_rect

from dabhand_kit.pdf.marks import Box, Mark


@dataclass(eq=False, slots=True)
class Show:
    """One instruction to show text, with the settings that it was given under."""

    forms: tuple[str, ...]
    """The names of the drawings, one within another, that it is in. None for the page itself."""
    number: int
    font: PDFFont
    font_key: str
    font_size: float
    stretch: float
    letter_gap: float
    word_gap: float
    scale: float
    """Points on the page for one of its own units."""
    glyphs: list["Glyph"] = field(default_factory=list)
    length: float = 0

    def advance(self, width: float, code: bytes) -> float:
        """In its own units, for a glyph that is `width` ems wide."""
        gaps = self.letter_gap + self.word_gap * (code == b" ")
        return (width * self.font_size + gaps) * self.stretch


@dataclass(eq=False, slots=True)
class Glyph:
    """`left`, `right` and `base` are on the page once it is turned for the glyph to be upright."""

    text: str
    left: float
    right: float
    base: float
    size: float
    angle: int
    show: Show
    code: bytes
    width: float
    """In ems."""
    offset: float
    """From the start of its `show`, in that one's units."""

    @property
    def middle(self) -> tuple[float, float]:
        return turned((self.left + self.right) / 2, self.base - self.size * 0.3, -self.angle)


@dataclass
class Page:
    number: int
    width: float
    height: float
    seen: Matrix
    """From its own coordinates."""
    marks: list[Mark] = field(default_factory=list)
    """With their boxes as they are seen."""
    glyphs: list[Glyph] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)

    def own(self, box: Box) -> Box:
        """In its own coordinates. `seen` only mirrors and shifts, and a mirror undoes itself."""
        *mirror, x, y = self.seen
        shifted = box[0] - x, box[1] - y, box[2] - x, box[3] - y
        return apply_matrix_rect((mirror[0], mirror[1], mirror[2], mirror[3], 0, 0), shifted)


def turned(x: float, y: float, angle: int) -> tuple[float, float]:
    if not angle:
        return x, y
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, y * cos - x * sin


def turned_box(box: Box, angle: int) -> Box:
    return around(turned(x, y, angle) for x in box[::2] for y in box[1::2])


def around(points: Iterable[tuple[float, float]]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def holds(box: Box, point: tuple[float, float]) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]
