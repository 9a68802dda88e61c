"""The fonts at hand: the system's, the DejaVu that comes with matplotlib, and any attached."""

import re
import unicodedata
from contextlib import suppress
from functools import cache
from pathlib import Path

import matplotlib
import typst
from matplotlib.ft2font import FT2Font

from typesetting.code import Code, call

_SANS = ("Carlito", "Liberation Sans", "Noto Sans", "DejaVu Sans")
_MONO = ("Liberation Mono", "DejaVu Sans Mono")

_SERIF = ("Liberation Serif", "Noto Serif", "DejaVu Serif")
_SAME_WIDTHS = {
    "calibri": "Carlito",
    "cambria": "Caladea",
    "arial": "Liberation Sans",
    "helvetica": "Liberation Sans",
}
_SERIF_NAMES = re.compile(r"times|cambria|georgia|garamond|book|palatino|(?<!sans.)serif|mincho")
_MONO_NAMES = re.compile(r"courier|consol|mono(?!type)|menlo")
_NEVER_DRAWN = ("Cc", "Cf", "Cs", "Zs", "Zl", "Zp")


@cache
def available() -> typst.Fonts:
    # Its other fonts are for formulas, and one draws a box for any letter at all.
    dejavu = Path(matplotlib.get_data_path(), "fonts", "ttf").glob("DejaVu*.ttf")
    attached = (
        path for path in Path().rglob("*") if path.suffix.lower() in (".ttf", ".otf", ".ttc")
    )
    files = [str(path) for path in (*dejavu, *attached) if "Display.ttf" not in path.name]
    return typst.Fonts(include_embedded_fonts=False, font_paths=files)


@cache
def _families() -> frozenset[str]:
    return frozenset(name.casefold() for name in available().families())


@cache
def like(name: str) -> Code:
    """The font itself if it is here, then those most like it. Typst finds any letter they lack."""
    key = name.casefold()
    kind = _MONO if _MONO_NAMES.search(key) else _SERIF if _SERIF_NAMES.search(key) else _SANS
    wanted = dict.fromkeys((name, _SAME_WIDTHS.get(key, ""), *kind))
    return Code(f"{call('array', [one for one in wanted if one.casefold() in _families()])} + han")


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
    for font in sorted(available().fonts(), key=lambda font: font.family not in _SANS):
        if wanted and font.path:
            with suppress(RuntimeError):  # FreeType cannot open every font that Typst can.
                opened = FT2Font(font.path, face_index=font.index)
                wanted = {code for code in wanted if not opened.get_char_index(code)}
    return [*map(chr, sorted(wanted))]
