"""Tables that have no rules, only text that lines up: in a PDF or in plain text."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise


@dataclass(frozen=True)
class Piece:
    """Words with a wide gap on either side."""

    left: float
    right: float
    text: str


def aligned(rows: Sequence[Sequence[Piece]]) -> list[list[str]]:
    """Each row's cells, with an empty one wherever the row skips a column."""
    fullest = max(rows, key=len)
    columns = list(zip(*(row for row in rows if len(row) == len(fullest)), strict=True))
    borders = [
        (max(piece.right for piece in before) + min(piece.left for piece in after)) / 2
        for before, after in pairwise(columns)
    ]
    return [_placed(row, borders) for row in rows]


def _placed(row: Sequence[Piece], borders: list[float]) -> list[str]:
    places = [bisect_right(borders, (piece.left + piece.right) / 2) for piece in row]
    if len(set(places)) < len(row):
        return [piece.text for piece in row]
    cells = [""] * (places[-1] + 1)
    for place, piece in zip(places, row, strict=True):
        cells[place] = piece.text
    return cells
