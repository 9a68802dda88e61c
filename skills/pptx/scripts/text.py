"""Writing text in a shape, in the look that its text had."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from pptx.util import Pt

from dabhand_kit.handing.pptx.claims import BOOKMARK
from dabhand_kit.outline import parsing
from dabhand_kit.outline.emphasis import spans
from dabhand_kit.parts import add_child
from deck import Shape
from inheriting import Look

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
            yield Point(parsing.text(item), level, mark, number)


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
                    own.attrib.pop(BOOKMARK, None)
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
