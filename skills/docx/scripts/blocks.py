"""Each kind of block in an outline."""

from collections.abc import Sequence
from typing import IO, Any

from docx.image.exceptions import UnrecognizedImageError
from docx.shared import Emu, Pt

import tables
from dabhand_kit.outline import charts, model
from dabhand_kit.outline.descriptions import describe
from dabhand_kit.word.package import W
from lists import start_list
from look import Look
from text import add_text


class Writer:
    """It writes at the end of the document."""

    def __init__(self, look: Look) -> None:
        self._look = look
        self._document = look.document

    def write_all(self, blocks: Sequence[model.Block]) -> list[Any]:
        """Gives the new elements, which may then be moved."""
        body = self._document.element.body
        before = set(body)
        for number, block in enumerate(blocks, 1):
            try:
                self._write(block)
            except (ValueError, OSError) as error:
                raise ValueError(f"Block {number} is wrong: {error}") from None
        return [element for element in body if element not in before]

    def paragraph(self, text: str, style: str) -> Any:
        follows_table = self._ends_in_table()
        paragraph = self._document.add_paragraph(style=self._look.style(style))
        if follows_table and style.startswith(("Normal", "List")):
            paragraph.paragraph_format.space_before = Pt(10)
        add_text(paragraph, text)
        return paragraph

    def _write(self, block: model.Block) -> None:
        match block:
            case model.Heading(text, level):
                self.paragraph(text, f"Heading {level}")
            case model.Paragraph(text):
                self.paragraph(text, "Normal")
            case model.Items():
                self._items(block)
            case model.Tiles(tiles):
                self._part_from_table()
                tables.add_tiles(self._look, tiles)
            case model.Table():
                self._part_from_table()
                tables.add_table(self._look, block)
                self._caption(block.caption)
            case model.Chart():
                drawn = charts.draw(block, self._look.accent)
                self._picture(drawn, describe(block), block.caption)
            case model.Picture(path, description, caption):
                self._picture(path, description, caption)
            case model.PageBreak():
                self._document.add_page_break()  # type: ignore[no-untyped-call]

    def _items(self, items: model.Items) -> None:
        style = "List Number" if items.numbered else "List Bullet"
        numbering = start_list(self._document, self._look.style(style), items.numbered)
        for text in items.texts:
            paragraph = self.paragraph(text, style)._p
            if numbering is not None:
                settings = paragraph.get_or_add_pPr().get_or_add_numPr()
                settings.get_or_add_ilvl().val, settings.get_or_add_numId().val = 0, numbering

    def _picture(self, image: str | IO[bytes], description: str, caption: str) -> None:
        paragraph = self.paragraph("", "Normal")
        paragraph.paragraph_format.keep_with_next = bool(caption)
        paragraph.paragraph_format.space_after = Pt(0)
        picture = new_picture(self._document.part, image, description, self._look.width)
        paragraph.add_run().element.add_drawing(picture)
        self._caption(caption)

    def _caption(self, caption: str) -> None:
        if caption:
            self.paragraph(caption, "Caption")

    def _part_from_table(self) -> None:
        """Word joins two tables that have nothing between them."""
        if self._ends_in_table():
            self._document.add_paragraph(style=self._look.style("Table Text"))

    def _ends_in_table(self) -> bool:
        last = next(
            self._document.element.body.iterchildren(f"{W}p", f"{W}tbl", reversed=True), None
        )
        return last is not None and last.tag == f"{W}tbl"


def new_picture(part: Any, image: str | IO[bytes], description: str, widest: int) -> Any:
    try:
        inline = part.new_pic_inline(image, None, None)
    except UnrecognizedImageError:
        raise ValueError("Word takes a picture as PNG, JPEG, GIF, BMP or TIFF.") from None
    if (shrink := widest / inline.extent.cx) < 1:
        inner = inline.graphic.graphicData.pic.spPr
        inner.cx = inline.extent.cx = Emu(int(inline.extent.cx * shrink))
        inner.cy = inline.extent.cy = Emu(int(inline.extent.cy * shrink))
    inline.docPr.set("descr", description)
    return inline
