"""How a table's columns are aligned, and how they share its width."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from dabhand_kit import figures
from dabhand_kit.outline.model import Alignment, Table

_NUMERIC = re.compile(r"[-–+(]?[^\w\s]?\s?[\d.,\s]*[%)€]?")
# In ems of a wide bold face, since the reader's machine may put one in place of ours.
_LETTERS = dict.fromkeys("fijlrtI.,:;'()- ", 0.44) | dict.fromkeys("mwMW%", 1.08)
_OTHER_LETTER, _PADDING, _LONGEST_WORD, _LONGEST_LINE = 0.7, 1.5, 14, 28


@dataclass(frozen=True)
class Column:
    alignment: Alignment
    share: float
    """Of the table's width, from 0 to 1."""
    least: float
    """The ems that it needs so that no word breaks."""


def columns_of(table: Table, ems: float = 50) -> list[Column]:
    """Of the table's width in `ems`, each gets its longest word before any gets more."""
    shown = list(zip(*(map(figures.preview, row) for row in table.all_rows), strict=True))
    alignments = table.align or [_alignment(cells[1:]) for cells in shown]
    least = [_widest(" ".join(cells).split(), _LONGEST_WORD) for cells in shown]
    lines = [_widest(cells[1:], _LONGEST_LINE) for cells in shown]
    wanted = [max(line - word, 0) for line, word in zip(lines, least, strict=True)]
    granted = min(max(ems - sum(least), 0) / (sum(wanted) or 1), 1)
    widths = [word + more * granted for word, more in zip(least, wanted, strict=True)]
    shares = [width / sum(widths) for width in widths]
    return [Column(*column) for column in zip(alignments, shares, least, strict=True)]


def _alignment(cells: Sequence[str]) -> Alignment:
    return "right" if all(_NUMERIC.fullmatch(cell.strip("*")) for cell in cells) else "left"


def _widest(texts: Sequence[str], most: float) -> float:
    widths = (sum(_LETTERS.get(letter, _OTHER_LETTER) for letter in text) for text in texts)
    return _PADDING + min(max(widths, default=1), most)
