"""A PDF page's lines of text: which are one row of a table, and which are its margins'."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from dabhand_kit.reading.formats.columns import Piece
from dabhand_kit.reading.numbers import sole_number

_WRAPPED = 1.35
"""In heights of the type: lines of one cell are closer than this, and padded rows are not."""
_MARGIN = 0.1
"""Of the page's height."""


@dataclass(frozen=True)
class TextLine:
    top: float
    size: float
    pieces: list[Piece]


def with_margins_apart(lines: Sequence[TextLine], height: float) -> list[TextLine]:
    """A footer such as "Acme Ltd      3" lines up with the table above it, but is no row."""
    pitches = [below.top - above.top for above, below in pairwise(lines)]
    first, last = 0, len(lines)
    for n, (upper, lower) in enumerate(pairwise(pitches), 1):
        if lines[n - 1].top < height * _MARGIN * 0.7 and upper > lower * 1.5:
            first = n
        # One that is shaped like the rows above must stand further off than any of them does.
        recent = slice(max(n - 4, 0), n)
        is_alike = len(lines[n + 1].pieces) in {len(x.pieces) for x in (*lines[recent], lines[n])}
        usual = max(pitches[recent]) if is_alike else upper
        if lines[n + 1].top > height * (1 - _MARGIN) and lower > usual * 1.5:
            last = min(last, n + 1)
    return [line if first <= n < last else _as_text(line) for n, line in enumerate(lines)]


def _as_text(line: TextLine) -> TextLine:
    text = " ".join(piece.text for piece in line.pieces)
    return replace(line, pieces=[Piece(line.pieces[0].left, line.pieces[-1].right, text)])


def with_cells_unwrapped(lines: Sequence[TextLine]) -> Iterator[TextLine]:
    """In a table with no rules, a cell's further lines join their row."""
    groups = _close_together(lines)
    rows = [_one_row(group) for group in groups]
    widths = [len(row.pieces) if row else 0 for row in rows]
    for n, (group, row) in enumerate(zip(groups, rows, strict=True)):
        is_in_a_table = widths[n] > 2 and widths[max(n - 2, 0) : n + 3].count(widths[n]) > 1
        yield from [row] if row and is_in_a_table else group


def _close_together(lines: Sequence[TextLine]) -> list[list[TextLine]]:
    groups: list[list[TextLine]] = []
    for line in lines:
        above = groups[-1][-1] if groups else None
        if (
            above
            and line.top - above.top < line.size * _WRAPPED
            and abs(line.size - above.size) < 1
        ):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _one_row(group: Sequence[TextLine]) -> TextLine | None:
    """None unless the lines fall into columns, and only one is full or has numbers."""
    if len(group) == 1:
        return group[0]
    if sum(any(sole_number(piece.text) for piece in line.pieces) for line in group) > 1:
        return None
    columns: list[list[tuple[float, Piece]]] = []
    placed = ((line.top, piece) for line in group for piece in line.pieces)
    for top, piece in sorted(placed, key=lambda each: each[1].left):
        if columns and piece.left < max(other.right for _, other in columns[-1]):
            columns[-1].append((top, piece))
        else:
            columns.append([(top, piece)])
    full_lines = sum(len(line.pieces) == len(columns) for line in group)
    if full_lines > 1 or any(_is_no_cell(column) for column in columns):
        return None
    return replace(group[0], pieces=[*map(_joined, columns)])


def _is_no_cell(column: Sequence[tuple[float, Piece]]) -> bool:
    has_number = any(sole_number(piece.text) for _, piece in column)
    return len(column) > (1 if has_number else len({top for top, _ in column}))


def _joined(column: Sequence[tuple[float, Piece]]) -> Piece:
    pieces = [piece for _, piece in sorted(column, key=lambda each: each[0])]
    text = " ".join(piece.text for piece in pieces)
    return Piece(min(p.left for p in pieces), max(p.right for p in pieces), text)
