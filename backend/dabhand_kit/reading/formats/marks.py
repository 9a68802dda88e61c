"""Tables out of a stream of marks. Rich Text and Word 97 only say where a cell or a row ends."""

from dataclasses import dataclass, field
from itertools import pairwise

from dabhand_kit.reading.formats.flow import Block, Cell, Table

_DEEPEST = 20


@dataclass
class _OpenTable:
    rows: list[list[Cell]] = field(default_factory=list)
    edges: list[list[int]] = field(default_factory=list)
    row: list[Cell] = field(default_factory=list)
    cell: Cell = field(default_factory=Cell)


class Builder:
    """`depth` is 0 outside tables, 1 in a cell, and 2 in a cell of a table inside that."""

    def __init__(self) -> None:
        self._blocks: list[Block] = []
        self._open: list[_OpenTable] = []

    def add(self, block: Block, depth: int) -> None:
        self._move_to(depth)
        (self._open[-1].cell.blocks if self._open else self._blocks).append(block)

    def end_cell(self, depth: int) -> None:
        self._move_to(max(depth, 1))
        table = self._open[-1]
        table.row.append(table.cell)
        table.cell = Cell()

    def end_row(self, depth: int, edges: list[int], *, deleted: bool) -> None:
        """`edges` are the row's left edge, and then each cell's right one."""
        self._move_to(max(depth, 1))
        table = self._open[-1]
        if not deleted:
            table.rows.append(table.row)
            table.edges.append(edges)
        table.row = []

    def finish(self) -> list[Block]:
        self._move_to(0)
        return self._blocks

    def _move_to(self, depth: int) -> None:
        while len(self._open) > max(depth, 0):
            table = self._open.pop()
            _merge(table.rows, table.edges)
            unended = [*table.row, table.cell] if table.cell.blocks else table.row
            self.add(Table([*table.rows, unended] if unended else table.rows), len(self._open))
        while len(self._open) < min(depth, _DEEPEST):
            self._open.append(_OpenTable())


def _merge(rows: list[list[Cell]], edges: list[list[int]]) -> None:
    """A merged cell is only a wide one, so its span is measured against the fullest row."""
    grid = max(edges, key=len, default=[])
    for row, own in zip(rows, edges, strict=True):
        if row and len(own) == len(row) + 1 < len(grid):
            columns = [min(range(len(grid)), key=lambda n: abs(grid[n] - edge)) for edge in own]
            for cell, (first, after) in zip(row, pairwise(columns), strict=True):
                cell.span = max(after - first, 1)
            if columns[0]:
                row.insert(0, Cell(span=columns[0]))
