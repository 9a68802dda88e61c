"""A Word table's cells: where each stands, and what the table's style says of it there."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from typesetting.code import NONE, Code
from word.parts import Element, attribute, child, outermost
from word.styles import Layers, stroke, whole

_WIDEST = 64


@dataclass
class Cell:
    element: Element
    row: int
    column: int
    across: int
    down: int = 1


def cells_of(rows: Sequence[Element]) -> list[Cell]:
    cells: list[Cell] = []
    above: dict[int, Cell] = {}
    for number, row in enumerate(rows):
        column = min(whole(attribute(child(row, "trPr/gridBefore"))), _WIDEST)
        for element in outermost(row, "tc"):
            across = min(max(whole(attribute(child(element, "tcPr/gridSpan"))), 1), _WIDEST)
            merge, start = child(element, "tcPr/vMerge"), above.get(column)
            goes_on = merge is not None and attribute(merge) != "restart"
            if goes_on and start and (start.row + start.down, start.across) == (number, across):
                start.down += 1
            else:
                above[column] = Cell(element, number, column, across)
                cells.append(above[column])
            column += across
    return cells


def style_parts(cell: Cell, table: Layers, columns: int, rows: int) -> Iterator[Element]:
    """A table's style has parts for its first row, its bands and so on."""
    switches = table.first("tblPr/tblLook")
    written = attribute(switches)
    mask = int(written, 16) if re.fullmatch("[0-9A-Fa-f]{1,4}", written) else 0x04A0

    def is_on(name: str, bit: int) -> bool:
        return (
            attribute(switches, name) in ("1", "true")
            if attribute(switches, name)
            else bool(mask & bit)
        )

    is_heading = cell.row == 0 and is_on("firstRow", 0x20)
    applying = {
        "firstRow": is_heading,
        "lastRow": cell.row == rows - 1 and is_on("lastRow", 0x40),
        "firstCol": cell.column == 0 and is_on("firstColumn", 0x80),
        "lastCol": cell.column == columns - 1 and is_on("lastColumn", 0x100),
        f"band{(cell.row - is_on('firstRow', 0x20)) % 2 + 1}Horz": not (
            is_heading or is_on("noHBand", 0x200)
        ),
    }
    for kind in filter(applying.get, applying):
        for style in table.layers[1:]:
            yield from (p for p in style.iterfind("{*}tblStylePr") if attribute(p, "type") == kind)


def border(cell: Layers, table: Layers, side: str, is_outer: bool) -> Code | None:
    inner = "insideH" if side in ("top", "bottom") else "insideV"

    def own(layer: Element) -> Code | None:
        """The sides of a style's row or column are those of all its cells together."""
        kind = attribute(layer, "type")
        is_within = kind.endswith(("Row", "Horz") if inner == "insideV" else "Col") and not is_outer
        return stroke(child(layer, f"tcPr/tcBorders/{inner if is_within else side}"))

    drawn = next(filter(None, map(own, cell.layers)), None)
    drawn = drawn or stroke(table.first(f"tblPr/tblBorders/{side if is_outer else inner}"))
    return None if drawn == NONE else drawn  # Left unsaid, it gives way to its neighbour's.
