"""Each kind of block in an outline."""

from typing import IO, Any

from docx.document import Document
from docx.shared import Emu, Pt

import charts
import tables
from house_style import text_width
from text import add_text

BLOCKS = (
    *("heading", "subheading", "paragraph", "bullets", "numbered"),
    *("tiles", "table", "chart", "picture", "page_break"),
)


class Writer:
    """It has a method for each name in `BLOCKS`."""

    def __init__(self, document: Document, accent: str) -> None:
        self._document = document
        self._accent = accent

    def heading(self, text: str) -> None:
        self._write(text, "Heading 1")

    def subheading(self, text: str) -> None:
        self._write(text, "Heading 2")

    def paragraph(self, text: str) -> None:
        self._write(text, "Normal")

    def bullets(self, items: list[str]) -> None:
        for item in _as_list(items):
            self._write(item, "List Bullet")

    def numbered(self, items: list[str]) -> None:
        # Each list needs a numbering of its own, or it counts on from the one before.
        numbering = self._document.part.numbering_part.element
        shared = self._document.styles["List Number"].element.pPr.numPr.numId.val
        own = numbering.add_num(numbering.num_having_numId(shared).abstractNumId.val)
        own.add_lvlOverride(0).add_startOverride(1)
        for item in _as_list(items):
            settings = self._write(item, "List Number")._p.get_or_add_pPr().get_or_add_numPr()
            settings.get_or_add_ilvl().val, settings.get_or_add_numId().val = 0, own.numId

    def tiles(self, tiles: list[dict[str, Any]]) -> None:
        self._part_from_table()
        tables.add_tiles(self._document, tiles)

    def table(self, content: dict[str, Any]) -> None:
        self._part_from_table()
        tables.add_table(self._document, self._accent, content)
        self._caption(content)

    def chart(self, content: dict[str, Any]) -> None:
        self._picture(charts.draw(content, self._accent), charts.describe(content), content)

    def picture(self, content: dict[str, Any]) -> None:
        self._picture(content["path"], content["description"], content)

    def page_break(self, _: object) -> None:
        self._document.add_page_break()  # type: ignore[no-untyped-call]

    def _picture(self, image: str | IO[bytes], description: str, content: dict[str, Any]) -> None:
        paragraph = self._write("", "Normal")
        paragraph.paragraph_format.keep_with_next = bool(content.get("caption"))
        paragraph.paragraph_format.space_after = Pt(0)
        picture = paragraph.add_run().add_picture(image)
        if (shrink := text_width(self._document) / picture.width) < 1:
            picture.width, picture.height = (
                Emu(int(n * shrink)) for n in (picture.width, picture.height)
            )
        picture._inline.docPr.set("descr", description)
        self._caption(content)

    def _caption(self, content: dict[str, Any]) -> None:
        if content.get("caption"):
            self._write(content["caption"], "Caption")

    def _write(self, text: object, style: str) -> Any:
        follows_table = self._ends_in_table()
        paragraph = self._document.add_paragraph(style=style)
        if follows_table and style.startswith(("Normal", "List")):
            paragraph.paragraph_format.space_before = Pt(10)
        add_text(paragraph, text)
        return paragraph

    def _part_from_table(self) -> None:
        """Word joins two tables that have nothing between them."""
        if self._ends_in_table():
            self._document.add_paragraph(style="Table Text")

    def _ends_in_table(self) -> bool:
        return bool(
            self._document.element.body.xpath("w:sectPr/preceding-sibling::*[1][self::w:tbl]")
        )


def _as_list(items: object) -> list[object]:
    if not isinstance(items, list):
        raise ValueError("it needs a list of texts.")
    return items
