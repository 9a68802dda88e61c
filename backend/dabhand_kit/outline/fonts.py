"""The fonts that a chart needs for its words. The usual one has no Chinese, Hindi or Thai."""

import os
from contextlib import suppress
from pathlib import Path

from matplotlib.font_manager import findfont, findSystemFonts, fontManager, get_font

_INSTALLED = ["/usr/share/fonts", "/usr/local/share/fonts"]


def families_for(text: str) -> list[str]:
    """The usual one, and then those of this machine that have the letters which it lacks."""
    families, lacking = ["sans-serif"], _lacking(findfont("DejaVu Sans"), text)
    if not lacking:
        return families
    os.environ.pop("MPL_IGNORE_SYSTEM_FONTS", None)  # A sandbox sets it, for a quick start.
    for file in sorted(findSystemFonts(_INSTALLED), key=_plainest_first):
        with suppress(OSError, RuntimeError):  # It is not a font that Matplotlib can draw with.
            if lacking and (left := _lacking(file, lacking)) != lacking:
                fontManager.addfont(file)
                families, lacking = [*families, get_font(file).family_name], left
    return families


def _lacking(file: str, text: str) -> str:
    font = get_font(file)
    return "".join(one for one in text if one.isalpha() and not font.get_char_index(ord(one)))


def _plainest_first(file: str) -> tuple[bool, str]:
    return "Sans" not in Path(file).name, file
