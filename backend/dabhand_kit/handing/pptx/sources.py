"""The last slide, which says where the figures came from. What does not fit is in its notes."""

import io
import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import pptx
from pptx.util import Pt

from dabhand_kit.handing.citations import INTRODUCTION, Citation
from dabhand_kit.handing.pptx.deck import Deck
from dabhand_kit.handing.pptx.text import role_of, texts_in
from dabhand_kit.handing.survey import SOURCES
from dabhand_kit.parts import add_child
from dabhand_kit.reading.formats import refusals
from dabhand_kit.workbook.package import Element

Line = tuple[str, str]
"""Its start, which is bold, and the rest."""

_DECK = "application/vnd.openxmlformats-officedocument.presentationml.presentation.main+xml"
_SIZE = 14
_LETTER, _LINE = 0.55, 1.45
"""In heights of the type, with room to spare."""


def is_of_sources(slide: Element) -> bool:
    return INTRODUCTION in texts_in(slide)


def with_sources(
    content: bytes, cited: Mapping[str, Sequence[Citation]], notes: Sequence[str]
) -> bytes:
    package = Deck(content)
    kind, package.kind = package.kind, _DECK  # python-pptx refuses a template or a show.
    try:
        deck: Any = pptx.Presentation(io.BytesIO(package.to_bytes()))
        old = [slide for slide in deck.slides if is_of_sources(slide.element)]
    except (KeyError, ValueError, SyntaxError):
        raise refusals.damaged() from None
    if cited or notes:
        files = [(file, f": {'; '.join(map(_cited, read))}") for file, read in cited.items()]
        _add_slide(deck, files, [("", note) for note in notes])
    for slide in old:
        _delete(deck, slide)
    deck.save(saved := io.BytesIO())
    package = Deck(saved.getvalue())
    package.kind = kind
    return package.to_bytes()


def _cited(citation: Citation) -> str:
    what, where = citation
    return f"{what} ({where})" if where else what


def _add_slide(deck: Any, files: list[Line], notes: list[Line]) -> None:
    slide = deck.slides.add_slide(_layout(deck))
    width, height = deck.slide_width or Pt(720), deck.slide_height or Pt(540)
    title = slide.shapes.title
    body = max(_bodies(slide), key=_area, default=None)
    for unused in [shape for shape in slide.placeholders if shape not in (title, body)]:
        unused.element.getparent().remove(unused.element)
    if title is None:
        title = slide.shapes.add_textbox(width // 16, height // 16, width * 7 // 8, height // 8)
        title.text_frame.paragraphs[0].font.size = Pt(28)
    if body is None or not _area(body):
        body = slide.shapes.add_textbox(width // 16, height // 4, width * 7 // 8, height * 2 // 3)
    title.text_frame.paragraphs[0].add_run().text = SOURCES
    across = max(int(body.width.pt / _SIZE / _LETTER) - 6, 20)
    shown = _fitted(files, notes, across, max(int(body.height.pt / _SIZE / _LINE) - 2, 3))
    _write(body.text_frame, [("", INTRODUCTION), *shown])
    if shown != files + notes and (frame := slide.notes_slide.notes_text_frame) is not None:
        frame.text = "\n".join(map("".join, files + notes))
    for section in deck.element.findall(".//{*}section/{*}sldIdLst")[-1:]:
        add_child(section, "sldId", id=str(slide.slide_id))


def _layout(deck: Any) -> Any:
    """The plainest that has a title and a body, from the master that the deck ends on."""
    last = [*deck.slides][-1:]
    layouts = (last[0].slide_layout.slide_master if last else deck).slide_layouts

    def fault(layout: Any) -> tuple[bool, bool, int]:
        roles = [role_of(shape.element) for shape in layout.placeholders]
        body = max(map(_area, _bodies(layout)), default=0)
        return "title" not in roles, roles.count("body") != 1, -body

    return min(layouts, key=fault)


def _bodies(holder: Any) -> list[Any]:
    bodies = (shape for shape in holder.placeholders if role_of(shape.element) == "body")
    return [shape for shape in bodies if shape.element.ph.get("orient") != "vert"]


def _area(shape: Any) -> int:
    return int((shape.width or 0) * (shape.height or 0))


def _fitted(files: list[Line], notes: list[Line], across: int, room: int) -> list[Line]:
    """What a person decided has the first call on the room, and the files share the rest."""

    def height(lines: list[Line]) -> int:
        return sum(math.ceil(len("".join(line)) / across) for line in lines)

    if height(files + notes) <= room:
        return files + notes
    kept = [note for n, note in enumerate(notes, 1) if height(notes[:n]) <= room // 2]
    left = room - height(kept) - 1
    letters = max(left // max(len(files), 1), 1) * across
    cut = [
        (file, textwrap.shorten(rest, max(letters - len(file), 8), placeholder=" …"))
        for file, rest in files[:left]
    ]
    return [*cut, *kept, ("", "The whole list is in this slide's notes.")]


def _write(frame: Any, lines: list[Line]) -> None:
    frame.word_wrap = True
    for number, (start, rest) in enumerate(lines):
        paragraph = frame.add_paragraph() if number else frame.paragraphs[0]
        paragraph.space_before, paragraph.space_after = Pt(3), Pt(0 if number else 6)
        paragraph._p.pPr.attrib.update({"marL": "0", "indent": "0"})
        add_child(paragraph._p.pPr, "buNone")
        for text in filter(None, (start, rest)):
            run = paragraph.add_run()
            run.text, run.font.size, run.font.bold = text, Pt(_SIZE), text is start


def _delete(deck: Any, slide: Any) -> None:
    entry = deck.slides._sldIdLst[deck.slides.index(slide)]
    deck.part.rels.pop(entry.rId)
    for listed in deck.element.findall(f".//{{*}}sldId[@id='{entry.id}']"):
        listed.getparent().remove(listed)
