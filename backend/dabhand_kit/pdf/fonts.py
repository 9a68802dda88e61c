"""The fonts that Typst can set text in, and those that are most like one that it lacks."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

import matplotlib
import typst

SANS = ("Carlito", "Liberation Sans", "Noto Sans", "DejaVu Sans")

_MONO = ("Liberation Mono", "DejaVu Sans Mono")
_SERIF = ("Liberation Serif", "Noto Serif", "DejaVu Serif")
_SAME_WIDTHS = {
    "calibri": "Carlito",
    "cambria": "Caladea",
    "arial": "Liberation Sans",
    "helvetica": "Liberation Sans",
    "bitstreamverasans": "DejaVu Sans",
    "verdana": "DejaVu Sans",
    "newcm": "New Computer Modern",
}
_SERIF_NAMES = re.compile(r"times|cambria|georgia|garamond|book|palatino|(?<!sans.)serif|mincho")
_MONO_NAMES = re.compile(r"courier|consol|mono(?!type)|menlo")

# Left alone, Typst starts a thread for each of the host's cores, and a sandbox allows 64.
os.environ.setdefault("RAYON_NUM_THREADS", "1")


def at_hand(further: Iterable[Path] = (), *, typsts_own: bool) -> typst.Fonts:
    """The system's, and the DejaVu that comes with matplotlib."""
    # Its other fonts are for formulas, and one draws a box for any letter at all.
    dejavu = sorted(Path(matplotlib.get_data_path(), "fonts", "ttf").glob("DejaVu*.ttf"))
    files = [str(path) for path in (*dejavu, *further) if "Display.ttf" not in path.name]
    return typst.Fonts(include_embedded_fonts=typsts_own, font_paths=files)


def most_like(name: str) -> list[str]:
    """Families, from the font itself to the least alike."""
    key = name.casefold()
    kind = _MONO if _MONO_NAMES.search(key) else _SERIF if _SERIF_NAMES.search(key) else SANS
    twins = (family for start, family in _SAME_WIDTHS.items() if key.startswith(start))
    return [*dict.fromkeys((name, *twins, *kind))]
