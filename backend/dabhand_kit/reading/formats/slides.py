"""The text of a PowerPoint file: its shapes, tables and speaker's notes."""

import io
from collections.abc import Iterable
from typing import Any

from pptx.package import Package

from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats.lines import Lines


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
        lines.add_text(place, title.text, heading=True)
    _read_shapes((shape for shape in slide.shapes if shape != title), place, lines)
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame):
        for paragraph in notes.paragraphs:
            lines.add_text(f"{place}, notes", paragraph.text)


def _read_shapes(shapes: Iterable[Any], place: str, lines: Lines) -> None:
    for shape in shapes:
        if shape.has_text_frame:
            for paragraph in shape.text_frame.paragraphs:
                lines.add_text(place, paragraph.text)
        elif getattr(shape, "has_table", False):
            table = lines.new_table()
            for row in shape.table.rows:
                lines.add_row(place, (cell.text for cell in row.cells), table)
        else:
            _read_shapes(getattr(shape, "shapes", ()), place, lines)
