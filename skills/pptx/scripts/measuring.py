"""How much room text takes. Sizes are in points, and a reference counts as its value.

The reader's fonts are not here, so it is measured in DejaVu Sans, which is as wide as any.
"""

import re
from functools import cache
from pathlib import Path
from unicodedata import east_asian_width

from matplotlib import get_data_path
from PIL import ImageFont

from dabhand_kit import figures

LINE = 1.2
"""A line's height, in font sizes."""

_BOLD = 1.1
_WORD = re.compile(r"[\u2e80-\ud7ff\uff00-\uffef]|[^\s\u2e80-\ud7ff\uff00-\uffef]+ ?|\s")


def width_of(text: str, size: float, bold: bool = False) -> float:
    return sum(map(_letter, figures.preview(text))) * size * (_BOLD if bold else 1)


def widest_word(text: str, size: float, bold: bool = False) -> float:
    words = _WORD.findall(figures.preview(text))
    return max((width_of(word.strip(), size, bold) for word in words), default=0)


def lines_of(text: str, size: float, width: float, bold: bool = False) -> int:
    lines, width = 0, max(width, size)
    for paragraph in re.split("[\n\v]", figures.preview(text)):
        lines, used = lines + 1, 0.0
        for word in _WORD.findall(paragraph):
            if used and used + width_of(word.rstrip(), size, bold) > width:
                lines, used = lines + 1, 0
            used += width_of(word, size, bold)
            while used > width + size / 2:
                lines, used = lines + 1, used - width
    return lines


@cache
def _letter(letter: str) -> float:
    return 1.0 if east_asian_width(letter) in "WF" else _font().getlength(letter) / 100


@cache
def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"), 100)
