"""Glyphs for a figure's value, in the font of the reference that it replaces.

An embedded font has only the glyphs that its file uses, and may lack a digit. Then Typst sets
the value in the same family, or the most alike, and its font is taken into the file.
"""

import io
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

import typst
from pdfminer.pdffont import PDFFont, PDFType1Font, PDFType3Font
from pypdf import PdfReader

from dabhand_kit.handing.pdf.glyphs import Glyph
from dabhand_kit.handing.pdf.reading import pages_of
from dabhand_kit.pdf import fonts

Wanted = tuple[PDFFont, str]

_SPECIMENS = b"""
#set page(width: auto, height: auto)
#set text(ligatures: false, kerning: false)
#for (font, weight, style, words) in json(bytes(sys.inputs.specimens)) {
  page(text(font: font, weight: weight, style: style, words))
}
"""


@dataclass(frozen=True)
class Sort:
    code: bytes
    width: float
    """In ems."""
    font: Any = None
    """Another PDF's, if it is not the one in use."""


class Typefaces:
    def __init__(self) -> None:
        self._seen: dict[tuple[PDFFont, str], Sort] = {}

    def learn(self, glyphs: Iterable[Glyph]) -> None:
        for glyph in glyphs:
            if glyph.code and (key := (glyph.show.font, glyph.text)) not in self._seen:
                self._seen[key] = Sort(glyph.code, glyph.width)

    def sorts(self, wanted: Iterable[Wanted]) -> dict[Wanted, list[Sort]]:
        found: dict[Wanted, list[Sort]] = {}
        lacking = []
        for font, text in dict.fromkeys(wanted):
            sorts = [self._seen.get((font, one)) or _built_in(font).get(one) for one in text]
            if all(sorts):
                found[font, text] = [*filter(None, sorts)]
            else:
                lacking.append((font, text))
        return found | dict(zip(lacking, _set_afresh(lacking) if lacking else (), strict=True))


@cache
def _built_in(font: PDFFont) -> dict[str, Sort]:
    """A font that the file only names, such as Helvetica, has all its glyphs."""
    is_embedded = any(key.startswith("FontFile") for key in font.descriptor)
    if is_embedded or isinstance(font, PDFType3Font) or not isinstance(font, PDFType1Font):
        return {}
    codes = sorted(font.cid2unicode.items(), reverse=True)
    return {
        letter: Sort(bytes([code]), width)
        for code, letter in codes
        if code < 256 and (width := font.char_width(code))
    }


def _set_afresh(wanted: list[Wanted]) -> list[list[Sort]]:
    available = fonts.at_hand(typsts_own=True)
    families = available.families()
    specimens = [[*_look(str(font.fontname), families), text] for font, text in wanted]
    content = typst.compile(
        _SPECIMENS, font_paths=available, sys_inputs={"specimens": json.dumps(specimens)}
    )
    assert content
    pages: Any = PdfReader(io.BytesIO(content)).pages
    return [
        [
            Sort(glyph.code, glyph.width, own["/Resources"]["/Font"][f"/{glyph.show.font_key}"])
            for glyph in page.glyphs
        ]
        for page, own in zip(pages_of(content), pages, strict=True)
    ]


def _look(name: str, families: Iterable[str]) -> tuple[list[str], str, str]:
    """From a name such as "ABCDEF+DejaVuSans-BoldOblique"."""
    name = name.rpartition("+")[2].casefold()
    bare = re.sub(r"\W", "", name)
    own = (family for family in families if bare.startswith(re.sub(r"\W", "", family.casefold())))
    weight = "bold" if re.search("bold|black|heavy", name) else "regular"
    style = "italic" if re.search("italic|oblique", name) else "normal"
    return fonts.most_like(max(own, key=len, default=name)), weight, style
