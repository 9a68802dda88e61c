"""Writing text in a shape, and making it fit."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from pptx.util import Pt

from dabhand_kit import figures
from dabhand_kit.outline import parsing
from dabhand_kit.outline.emphasis import spans
from dabhand_kit.workbook.package import add_child
from deck import Deck, Shape
from inheriting import Look, room_in
from measuring import LINE, lines_of, widest_word

_SMALLEST_BODY, _SMALLEST = 16, 10
_MARKS = ("{*}buNone", "{*}buChar", "{*}buAutoNum", "{*}buBlip")


@dataclass(frozen=True)
class Point:
    text: str
    level: int = 0
    mark: str = ""
    """"none", "bullet" or "number". Without one it is marked as the shape's text was."""
    number: int = 1


def points_of(given: Any, mark: str = "", level: int = 0) -> Iterator[Point]:
    """A list inside the list is indented under the point before it."""
    items = (
        given
        if isinstance(given, list)
        else parsing.text(given).split("\n")
        if given is not None
        else []
    )
    number = 0
    for item in items:
        if isinstance(item, list):
            yield from points_of(item, mark and "bullet", min(level + 1, 4))
        else:
            number += 1
            yield Point(figures.preview(parsing.text(item)), level, mark, number)


def write(shape: Shape, points: list[Point]) -> None:
    """In the look of the text that was there."""
    write_frame(shape.text_frame, points)
    first = next((point.number for point in points if point.mark == "number"), 1)
    for paragraph, point in zip(shape.text_frame.paragraphs, points, strict=False):
        if point.mark == "number":
            _mark(paragraph, "buAutoNum", 36, type="arabicPeriod", startAt=str(first))
        elif point.mark == "none":
            _mark(paragraph, "buNone", 0)
        elif point.mark and not Look(shape, paragraph).has_bullet:
            _mark(paragraph, "buChar", 22, char="•")


def write_frame(frame: Any, points: list[Point]) -> None:
    old = frame.paragraphs
    patterns = {p.level: p._p for p in reversed([p for p in old if p.runs] or old)}
    for point in points or [Point("")]:
        paragraph = frame.add_paragraph()
        pattern = patterns.get(point.level, patterns[min(patterns)])
        if pattern.pPr is not None and (point.level in patterns or not point.level):
            paragraph._p.insert(0, deepcopy(pattern.pPr))
        paragraph.level = point.level
        fonts = [*pattern.findall("{*}r/{*}rPr[1]")[:1], *pattern.findall("{*}endParaRPr")]
        is_plain = pattern.r_lst and pattern.r_lst[0].rPr is None
        _add_runs(paragraph, point.text, fonts[0] if fonts and not is_plain else None)
    for paragraph in old:
        paragraph._p.getparent().remove(paragraph._p)


def height_of(shape: Shape, scale: float = 1) -> float:
    """How high its text stands. A word that is too wide for it counts as not fitting at all."""
    width, height = room_in(shape)[0], 0.0
    for number, paragraph in enumerate(shape.text_frame.paragraphs):
        look = Look(shape, paragraph)
        text, size = paragraph.text.upper() if look.capitals else paragraph.text, look.size * scale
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
        deck.overflowing.append((shape.part.slide, shape.text_frame.text))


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
    rest = replace(point, text=text[cut:].lstrip(), mark="none")
    return [replace(point, text=text[:cut].rstrip()), rest] if middle > 20 else []


def _add_runs(paragraph: Any, text: str, font: Any) -> None:
    for span in spans(text):
        for number, line in enumerate(span.text.split("\n")):
            if number:
                paragraph.add_line_break()
            if line or not text:
                run = paragraph.add_run()
                run.text = line
                if font is not None:
                    own = run._r.get_or_add_rPr()
                    own.attrib.update(font.attrib)
                    own.extend(deepcopy(part) for part in font if "}hlink" not in part.tag)
                run.font.bold, run.font.italic = (
                    span.bold or run.font.bold,
                    span.italic or run.font.italic,
                )


def _mark(paragraph: Any, tag: str, indent: int, **attributes: str) -> None:
    settings = paragraph._p.get_or_add_pPr()
    for old in [*settings.iterchildren(*_MARKS)]:
        settings.remove(old)
    settings.attrib.update(
        {"marL": str(Pt(indent + 26 * paragraph.level)), "indent": str(-Pt(indent))}
    )
    if tag == "buAutoNum" and settings.find("{*}buFont") is None:
        add_child(settings, "buFont", typeface="+mn-lt")
    mark = add_child(settings, tag, **attributes)
    for later in [*settings.iterchildren("{*}tabLst", "{*}defRPr", "{*}extLst")][:1]:
        later.addprevious(mark)
