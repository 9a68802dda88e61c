"""How a table's columns are aligned, and how they share its width."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from dabhand_kit import figures
from dabhand_kit.outline.model import Alignment, Table

_NUMERIC = re.compile(r"[-–+(]?[^\w\s]?\s?[\d.,\s]*[%)€]?")


@dataclass(frozen=True)
class Column:
    alignment: Alignment
    share: float
    """Of the table's width, from 0 to 1."""


def columns_of(table: Table) -> list[Column]:
    shown = list(zip(*(map(figures.preview, row) for row in table.all_rows), strict=True))
    alignments = table.align or [_alignment(cells[1:]) for cells in shown]
    weights = [_weight(cells) for cells in shown]
    return [Column(a, w / sum(weights)) for a, w in zip(alignments, weights, strict=True)]


def _alignment(cells: Sequence[str]) -> Alignment:
    return "right" if all(_NUMERIC.fullmatch(cell.strip("*")) for cell in cells) else "left"


def _weight(cells: Sequence[str]) -> int:
    """A heading may wrap, and so may a long cell, but no word may."""
    longest_word = max(map(len, cells[0].split()), default=0)
    return 4 + min(max(longest_word, *map(len, cells[1:]), 1), 45)
