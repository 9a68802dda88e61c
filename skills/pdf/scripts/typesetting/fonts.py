"""The fonts at hand: the system's, the DejaVu that comes with matplotlib, and any attached."""

import re
import unicodedata
from contextlib import suppress
from functools import cache
from pathlib import Path

import typst
from matplotlib.ft2font import FT2Font

from dabhand_kit.pdf.fonts import SANS, at_hand, most_like
from typesetting.code import Code, call

_NEVER_DRAWN = ("Cc", "Cf", "Cs", "Zs", "Zl", "Zp")


@cache
def available() -> typst.Fonts:
    attached = (
        path for path in Path().rglob("*") if path.suffix.lower() in (".ttf", ".otf", ".ttc")
    )
    return at_hand(attached, typsts_own=False)


@cache
def _families() -> frozenset[str]:
    return frozenset(name.casefold() for name in available().families())


@cache
def like(name: str) -> Code:
    """The font itself if it is here, then those most like it. Typst finds any letter they lack."""
    here = [family for family in most_like(name) if family.casefold() in _families()]
    return Code(f"{call('array', here)} + han")


def for_han(text: str) -> tuple[str, ...]:
    """Japanese, Korean and Chinese draw the characters that they share differently."""
    is_japanese, is_korean = re.search("[ぁ-ヿ]", text), re.search("[가-힣]", text)
    name = f"Noto Sans CJK {'JP' if is_japanese else 'KR' if is_korean else 'SC'}"
    return (name,) if name.casefold() in _families() else ()


def missing(text: str) -> list[str]:
    """The characters that no font has."""
    wanted = {
        ord(letter)
        for letter in set(text)
        if not letter.isascii()
        and unicodedata.category(letter) not in _NEVER_DRAWN
        and "VARIATION SELECTOR" not in unicodedata.name(letter, "")
    }
    for font in sorted(available().fonts(), key=lambda font: font.family not in SANS):
        if wanted and font.path:
            with suppress(RuntimeError):  # FreeType cannot open every font that Typst can.
                opened = FT2Font(font.path, face_index=font.index)
                wanted = {code for code in wanted if not opened.get_char_index(code)}
    return [*map(chr, sorted(wanted))]
