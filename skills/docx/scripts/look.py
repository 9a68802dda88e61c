"""How new content should look in a document, whoever designed that document."""

import re
from collections import Counter
from typing import Any

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.shared import Emu, Pt, RGBColor, Twips

from dabhand_kit.outline.colours import DEFAULT_ACCENT, INK, is_dark
from dabhand_kit.word.package import W
from dabhand_kit.word.sources import text_width
from files import stories
from house_style import element, house_styles


class Look:
    def __init__(self, document: Document, accent: str | None = None) -> None:
        self.document = document
        self._styles: dict[str, Any] = {
            (style.name or "").lower(): style
            for style in document.styles
            if style.type == WD_STYLE_TYPE.PARAGRAPH
        }
        self._plain: Any = document.styles.default(WD_STYLE_TYPE.PARAGRAPH)
        self.accent = accent or self._own_accent()

    @property
    def width(self) -> Emu:
        return Emu(Twips(text_width(self.document.element.body.find(f"{W}sectPr"))))

    def known_style(self, name: str) -> str | None:
        """Its id, if the document has it."""
        return getattr(self._styles.get(name.lower()), "style_id", None)

    def style(self, name: str) -> Any:
        """The document's own if it has one. Word leaves out any style that was never used."""
        if name == "Normal":
            return self._plain
        if name.lower() not in self._styles:
            self._styles[name.lower()] = self._add_style(name)
        return self._styles[name.lower()]

    def _add_style(self, name: str) -> Any:
        is_words_own = not name.startswith(("Table", "Tile"))
        style: Any = self.document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, is_words_own)
        style.base_style = self._plain
        spacing = style.paragraph_format
        if house := house_styles(self.accent).get(name):
            size, colour, style.font.bold, before, after = house
            style.font.size, spacing.space_before, spacing.space_after = map(
                Pt, (size, before, after)
            )
            spacing.line_spacing, spacing.first_line_indent = 1.0, Pt(0)
            if colour != INK:
                style.font.color.rgb = RGBColor.from_string(colour)
        else:
            style.element.get_or_add_pPr().append(element("contextualSpacing"))
        if name.startswith("Heading"):
            spacing.keep_with_next = True
            style.element.pPr.append(element("outlineLvl", val=str(int(name[-1]) - 1)))
        return style

    def _own_accent(self) -> str:
        """That of its headings, else the commonest on its page, else its theme's."""
        heading = self._styles.get("heading 1")
        for roots in (
            [heading.element] if heading else [],
            [s.part.element for s in stories(self.document)],
        ):
            colours = Counter(
                (found.get(f"{W}fill" if found.tag == f"{W}shd" else f"{W}val") or "").upper()
                for root in roots
                for found in root.iter(f"{W}color", f"{W}shd")
            )
            for colour, _ in colours.most_common():
                if _is_an_accent(colour):
                    return colour
        for link in self.document.part.rels.values():
            if link.reltype == RELATIONSHIP_TYPE.THEME:
                found = re.search(rb'accent1>\s*<\w+:srgbClr val="(\w+)', link.target_part.blob)
                if found and _is_an_accent(colour := found[1].decode().upper()):
                    return colour
        return DEFAULT_ACCENT


def _is_an_accent(colour: str) -> bool:
    """Not a grey, and dark enough to bear white text."""
    if not re.fullmatch("[0-9A-F]{6}", colour):
        return False
    channels = bytes.fromhex(colour)
    return max(channels) - min(channels) > 30 and is_dark(colour)
