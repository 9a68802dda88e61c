"""Replacing each reference that is printed in a PDF with its figure."""

from collections.abc import Iterator, Mapping

from pypdf import PdfWriter

from dabhand_kit.handing.pdf.glyphs import Glyph, Page
from dabhand_kit.handing.pdf.layout import Block, Layout, layouts_of
from dabhand_kit.handing.pdf.reading import pages_of
from dabhand_kit.handing.pdf.resetting import Move, NoRoom, moves_on
from dabhand_kit.handing.pdf.streams import Streams
from dabhand_kit.handing.pdf.typefaces import Sort, Typefaces
from dabhand_kit.pdf.marks import Mark, marks_on, put_marks
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.references import REFERENCE

WITH_THE_SKILL = (
    "Make it with the pdf skill, which lays the page out round each value, or as a Word file."
)


def replace_references(pdf: PdfWriter, content: bytes, texts: Mapping[str, str]) -> None:
    """`content` is what `pdf` was read from. Raises `Unreadable`."""
    typefaces, pages = Typefaces(), []
    for page in pages_of(content):
        typefaces.learn(page.glyphs)
        layouts = [*layouts_of(page)]
        if found := [one for layout in layouts for one in _printed(layout, texts)]:
            pages.append((page, layouts, found))
    sorts = typefaces.sorts(
        (glyphs[0].show.font, text) for _, _, found in pages for _, glyphs, text in found
    )
    streams = Streams(pdf)
    for page, layouts, found in pages:
        values: dict[Glyph, list[Sort]] = {}
        for _, (first, *rest), text in found:
            values |= {first: sorts[first.show.font, text], **{glyph: [] for glyph in rest}}
        own = pdf.pages[page.number - 1]
        streams.rewrite(own, _moves(page, layouts, values))
        filled = dict.fromkeys(block for block, _, _ in found)
        put_marks(own, [*marks_on(own), *(Mark((page.own(block.box),)) for block in filled)])


def _printed(layout: Layout, texts: Mapping[str, str]) -> Iterator[tuple[Block, list[Glyph], str]]:
    for block in layout.blocks:
        for found in REFERENCE.finditer(block.text):
            if found[0] in texts:
                letters = block.letters[found.start() : found.end()]
                glyphs = [*dict.fromkeys(glyph for _, glyph in letters if glyph)]
                yield block, glyphs, texts[found[0]]


def _moves(page: Page, layouts: list[Layout], values: dict[Glyph, list[Sort]]) -> dict[Glyph, Move]:
    try:
        moves = {glyph: move for one in layouts for glyph, move in moves_on(page, one, values)}
    except NoRoom as error:
        raise Unreadable(
            f"has no room on page {page.number} for the values in “{error.text[:80]}”. Leave more "
            f"room after them. Or: {WITH_THE_SKILL}"
        ) from None
    for show in {glyph.show for glyph in moves}:
        if not (show.font_key and show.scale and all(glyph.code for glyph in show.glyphs)):
            raise Unreadable(
                f"has references on page {page.number} in a font whose text cannot be changed. "
                f"{WITH_THE_SKILL}"
            )
    return moves
