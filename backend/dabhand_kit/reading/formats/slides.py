"""The text of a PowerPoint file: its shapes, tables and speaker's notes."""

import io
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from pptx.package import Package

from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats.lines import SUPERSCRIPTS, Lines


def read(data: bytes, lines: Lines) -> None:
    try:
        # `pptx.Presentation` would refuse a template or a slide show.
        deck = Package.open(io.BytesIO(data)).presentation_part.presentation
    except Exception as error:
        raise Unreadable("is a damaged PowerPoint file. Save it again.") from error
    for number, slide in enumerate(deck.slides, 1):
        if slide.element.get("show") not in ("0", "false"):
            _read_slide(slide, f"slide {number}", lines)


def _read_slide(slide: Any, place: str, lines: Lines) -> None:
    title = slide.shapes.title
    if title is not None and title.has_text_frame:
        lines.add_text(place, _text(title.text_frame), heading=True)
    _read_shapes((shape for shape in slide.shapes if shape != title), place, count(1), lines)
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame):
        for paragraph in notes.paragraphs:
            lines.add_text(f"{place}, notes", _seen(paragraph))


def _read_shapes(shapes: Iterable[Any], place: str, tables: Iterator[int], lines: Lines) -> None:
    for shape in shapes:
        if shape.has_text_frame:
            for paragraph in shape.text_frame.paragraphs:
                for line in _seen(paragraph).split("\n"):
                    lines.add_text(place, line)
        elif getattr(shape, "has_table", False):
            name, table = f"{place}, table {next(tables)}", lines.new_table()
            for number, row in enumerate(shape.table.rows, 1):
                cells = ("" if cell.is_spanned else _text(cell.text_frame) for cell in row.cells)
                lines.add_row(f"{name}, row {number}", cells, table)
        else:
            _read_shapes(getattr(shape, "shapes", ()), place, tables, lines)


def _text(frame: Any) -> str:
    return "\n".join(map(_seen, frame.paragraphs))


def _seen(paragraph: Any) -> str:
    text = ""
    for run in paragraph._p.iterchildren("{*}r", "{*}fld", "{*}br"):
        look: Any = next(run.iterchildren("{*}rPr"), {})
        if look.get("strike", "noStrike") == "noStrike":
            piece = run.findtext("{*}t", default="\n")
            is_raised = not look.get("baseline", "0").startswith(("0", "-"))
            text += piece.translate(SUPERSCRIPTS) if is_raised else piece
    return text
