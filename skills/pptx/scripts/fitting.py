"""Making text fit its shape, by shrinking it or by leaving some for the next slide."""

from copy import deepcopy
from dataclasses import replace

from pptx.util import Pt

from dabhand_kit import figures
from dabhand_kit.references import REFERENCE
from deck import Deck, Shape
from inheriting import Look, room_in
from measuring import LINE, lines_of, widest_word
from text import Point, write

_SMALLEST_BODY, _SMALLEST = 16, 10


def height_of(shape: Shape, scale: float = 1) -> float:
    """How high its text stands. A word that is too wide for it counts as not fitting at all."""
    width, height = room_in(shape)[0], 0.0
    for number, paragraph in enumerate(shape.text_frame.paragraphs):
        look = Look(shape, paragraph)
        text, size = figures.preview(paragraph.text), look.size * scale
        text = text.upper() if look.capitals else text
        line, room = size * LINE, width - look.indent
        if size > _SMALLEST_BODY and widest_word(text, size, look.bold) > room:
            return float("inf")
        height += lines_of(text, size, room, look.bold) * look.spacing("lnSpc", line, line)
        height += look.spacing("spcBef", line, 0) * bool(number) + look.spacing("spcAft", line, 0)
    return height


def shrink(shape: Shape, smallest: float, room: float = 0) -> bool:
    """Whether its text fits, in its height or in `room`. If not, its size is left alone."""
    paragraphs = shape.text_frame.paragraphs
    sizes = [Look(shape, paragraph).size for paragraph in paragraphs]
    largest, room = max(sizes), max(room, room_in(shape)[1])
    tried = [largest, *range(int(largest) - 1, int(smallest) - 1, -1)]
    size = next((size for size in tried if height_of(shape, size / largest) <= room), None)
    if size and size < largest:
        for paragraph, was in zip(paragraphs, sizes, strict=True):
            for run in paragraph.runs:
                run.font.size = Pt(
                    round((run.font.size.pt if run.font.size else was) * size / largest)
                )
    return size is not None


def fit(deck: Deck, shape: Shape, room: float = 0) -> None:
    if not shrink(shape, _SMALLEST, room):
        deck.overflowing.append((shape.part.slide, figures.preview(shape.text_frame.text)))


def write_what_fits(shape: Shape, points: list[Point], *, may_shrink: bool) -> list[Point]:
    """Gives the rest, for another slide."""
    empty = deepcopy(shape.element.txBody)

    def fits(some: list[Point]) -> bool:
        shape.element.txBody[:] = deepcopy(empty)
        write(shape, some)
        return height_of(shape) <= room_in(shape)[1]

    if fits(points) or (may_shrink and shrink(shape, _SMALLEST_BODY)):
        return []
    count = next(n for n in range(len(points)) if not fits(points[: n + 1]))
    if count == 0 and (halves := _halved(points[0])):
        shape.element.txBody[:] = empty
        return write_what_fits(shape, [*halves, *points[1:]], may_shrink=False)
    # A point stays with those under it, and is not left alone on the last slide.
    starts = [
        n
        for n in range(1, min(count, max(len(points) - 2, 1)) + 1)
        if n < len(points) and not points[n].level
    ]
    count = starts[-1] if starts and starts[-1] > count // 2 else max(count, 1)
    if not fits(points[:count]):
        shrink(shape, _SMALLEST)
    return points[count:]


def _halved(point: Point) -> list[Point]:
    text, middle = point.text, len(point.text) // 2
    cuts = (text.rfind(gap, middle // 2, middle + middle // 2) for gap in (". ", " "))
    cut = next((cut + 1 for cut in cuts if cut > 0), middle)
    cut = next((r.end() for r in REFERENCE.finditer(text) if r.start() < cut < r.end()), cut)
    rest = replace(point, text=text[cut:].lstrip(), mark="none")
    return [replace(point, text=text[:cut].rstrip()), rest] if middle > 20 else []
