"""A page's lines of text, each in pieces where a wide gap or a rule parts it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

from dabhand_kit.handing.pdf.glyphs import Glyph, turned_box
from dabhand_kit.pdf.marks import Box
from dabhand_kit.reading.formats.direction import RIGHT_TO_LEFT

Letter = tuple[str, Glyph | None]
"""A space may have no glyph, and the letters of a ligature share one."""

# In heights of the type.
GAP = 0.8
_SPACE, _WIDEST_SPACE, _OFF_THE_LINE = 0.16, 2.0, 0.45

_BULLET = re.compile("[•◦‣▪■●○\x7f\ufffd\uf000-\uf0ff]")
_LIST_NUMBER = re.compile(r"[-–]|(?:\d{1,3}|[a-z])[.)]")


class Rules:
    """The straight lines on a page that is turned by `angle`."""

    def __init__(self, boxes: Iterable[Box], angle: int) -> None:
        lines = [turned_box(box, angle) for box in boxes]
        self._level = sorted(((t + b) / 2, x, r) for x, t, r, b in lines if r - x > b - t)
        self._upright = sorted(((x + r) / 2, t, b) for x, t, r, b in lines if r - x <= b - t)

    def level(self, top: float, bottom: float, left: float, right: float) -> list[float]:
        """The heights of those between `top` and `bottom` that reach from `left` to `right`."""
        return _between(self._level, top, bottom, left, right)

    def upright(self, left: float, right: float, top: float, bottom: float) -> list[float]:
        return _between(self._upright, left, right, top, bottom)


@dataclass(eq=False)
class Piece:
    letters: list[Letter]
    """In reading order."""
    glyphs: list[Glyph]
    """From the left."""
    base: float
    size: float
    begins_an_item: bool

    @property
    def text(self) -> str:
        return "".join(letter for letter, _ in self.letters)

    @property
    def left(self) -> float:
        return self.glyphs[0].left

    @property
    def right(self) -> float:
        return self.glyphs[-1].right


def lines_of(glyphs: Iterable[Glyph], rules: Rules) -> Iterator[list[Piece]]:
    """From the top. The glyphs must be of one angle."""
    lines: list[list[Glyph]] = []
    for glyph in sorted(glyphs, key=lambda glyph: glyph.base):
        first = lines[-1][0] if lines else None
        if not first or glyph.base - first.base > min(first.size, glyph.size) * _OFF_THE_LINE:
            lines.append([])
        lines[-1].append(glyph)
    for line in lines:
        parted = _parted(sorted(line, key=lambda glyph: glyph.left), rules)
        if pieces := [piece for run in parted if (piece := _piece(run))]:
            yield pieces


def _parted(line: Sequence[Glyph], rules: Rules) -> list[list[Glyph]]:
    inked = [number for number, glyph in enumerate(line) if glyph.text.strip(" \t\r\n")]
    steps = [(line[a], line[a + 1 : b], line[b]) for a, b in pairwise(inked)]
    widest = _widest_space([_gap(before, glyph) for before, spaces, glyph in steps if spaces])
    runs = [[line[number]] for number in inked[:1]]
    for before, spaces, glyph in steps:
        if _is_apart(runs[-1], glyph, widest if spaces else GAP, rules):
            runs.append([glyph])
        else:
            # A space that lies over a word, and not beside it, parts nothing.
            runs[-1] += [*spaces, glyph] if _gap(before, glyph) > _SPACE / 2 else [glyph]
    return runs


def _gap(before: Glyph, glyph: Glyph) -> float:
    return (glyph.left - before.right) / max(glyph.size, before.size)


def _widest_space(spaces: Sequence[float]) -> float:
    """Justified text stretches its spaces, but all alike."""
    usual = median(spaces) if len(spaces) > 2 else 0
    are_alike = sum(abs(space - usual) < 0.1 for space in spaces) > 2
    return max(GAP, usual + 0.2) if are_alike and usual < _WIDEST_SPACE else GAP


def _is_apart(run: Sequence[Glyph], glyph: Glyph, widest: float, rules: Rules) -> bool:
    if (gap := _gap(run[-1], glyph)) < _SPACE:
        return False
    if rules.upright(run[-1].right, glyph.left, glyph.base - glyph.size * 0.7, glyph.base):
        return True
    start = "".join(one.text for one in run[:5])
    if _BULLET.fullmatch(start):
        return False
    return gap > (_WIDEST_SPACE if _LIST_NUMBER.fullmatch(start) else widest)


def _piece(run: list[Glyph]) -> Piece | None:
    letters: list[Letter] = []
    for before, glyph in zip([run[0], *run], run, strict=False):
        is_a_gap = glyph.left - before.right > glyph.size * _SPACE
        if is_a_gap and not before.text.isspace() and not glyph.text.isspace():
            letters.append((" ", None))
        letters += ((letter, glyph) for letter in glyph.text)
    first = "".join(letter for letter, _ in letters[:6]).partition(" ")[0]
    if is_bulleted := bool(_BULLET.fullmatch(first)):
        del letters[:2]
    is_an_item = is_bulleted or bool(_LIST_NUMBER.fullmatch(first))
    base, size = median(glyph.base for glyph in run), median(glyph.size for glyph in run)
    return Piece(_as_read(letters), run, base, size, is_an_item) if letters else None


def _as_read(letters: list[Letter]) -> list[Letter]:
    """Arabic and Hebrew run from the right, but for the numbers and Latin words in them."""
    if not RIGHT_TO_LEFT.search("".join(letter for letter, _ in letters)):
        return letters
    runs = groupby(reversed(letters), lambda one: one[0].isspace() or RIGHT_TO_LEFT.match(one[0]))
    return [letter for turns, run in runs for letter in (run if turns else [*run][::-1])]


def _between(
    lines: Sequence[tuple[float, float, float]], low: float, high: float, start: float, end: float
) -> list[float]:
    near = lines[bisect_left(lines, (low,)) : bisect_right(lines, (high,))]
    return [at for at, first, last in near if first <= start and end <= last]
