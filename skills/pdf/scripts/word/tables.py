"""A Word table: its widths, merged cells, borders, shading, and the headings that repeat."""

from collections.abc import Sequence
from dataclasses import replace

from typesetting.code import NONE, Code, call, joined, points
from word.cells import Cell, border, cells_of, style_parts
from word.paragraphs import outer_spaces
from word.parts import Element, attribute, child, outermost
from word.story import Story
from word.styles import Layers, in_points, paint

_LINES_IN_A_ROW, _LINES_IN_A_TABLE = 12, 30
"""With more, it may be too tall to keep on one page."""


def table_code(table: Element, story: Story) -> Code:
    rows = [row for row in outermost(table, "tr") if child(row, "trPr/del") is None]
    if not (cells := cells_of(rows)):
        return joined([])
    styles = story.styles.chain(attribute(child(table, "tblPr/tblStyle")), "table")
    look = Layers([table, *styles])
    widths = _widths(table, look, cells, story.width)
    headings = next(
        (n for n, row in enumerate(rows) if not Layers([row]).is_on("trPr/tblHeader")), 0
    )
    if any(cell.row < headings < cell.row + cell.down for cell in cells):
        headings = 0
    codes = [_cell_code(cell, rows[cell.row], look, widths, len(rows), story) for cell in cells]
    in_header = sum(cell.row < headings for cell in cells)
    header = [call("table.header", *codes[:in_header])] if in_header else []
    grid = call("table", *header, *codes[in_header:], columns=[*map(points, widths)], stroke=NONE)
    side = {"center": "center", "right": "right", "end": "right"}.get(
        look.value("tblPr/jc"), "left"
    )
    direction = "rtl" if look.is_on("tblPr/bidiVisual") else "ltr"
    placed = joined([Code(f"set text(dir: {direction})"), call("align", Code(side), grid)])
    may_break = not _stays_whole(cells, widths)
    return call("block", placed, width=Code("100%"), spacing=points(0), breakable=may_break)


def _widths(table: Element, look: Layers, cells: Sequence[Cell], room: float) -> list[float]:
    count = max(cell.column + cell.across for cell in cells)
    grid = [in_points(attribute(one, "w")) for one in table.iterfind("{*}tblGrid/{*}gridCol")]
    grid = (grid + [0] * count)[:count]
    for cell in cells:  # Programs that write Word files often set only the cells' own widths.
        own = child(cell.element, "tcPr/tcW")
        if cell.across == 1 and cell.row == 0 and attribute(own, "type") == "dxa":
            grid[cell.column] = in_points(attribute(own, "w")) or grid[cell.column]
    grid = [width if width > 0 else room / count for width in grid]
    fills = look.value("tblPr/tblW", "type") == "pct" or sum(grid) > room + 12
    return [width * room / sum(grid) for width in grid] if fills else grid


def _cell_code(
    cell: Cell, row: Element, table: Layers, widths: Sequence[float], rows: int, story: Story
) -> Code:
    parts = [*style_parts(cell, table, len(widths), rows), *table.layers[1:]]
    look = Layers([cell.element, *parts])
    fill = look.value("tcPr/shd", "fill") or table.value("tblPr/shd", "fill")
    outer = {
        "top": cell.row == 0,
        "right": cell.column + cell.across == len(widths),
        "bottom": cell.row + cell.down == rows,
        "left": cell.column == 0,
    }
    margins = {
        side: in_points(
            look.value(f"tcPr/tcMar/{side}", "w") or table.value(f"tblPr/tblCellMar/{side}", "w"),
            5.4 if side in ("left", "right") else 0,
        )
        for side in outer
    }
    width = (
        sum(widths[cell.column : cell.column + cell.across]) - margins["left"] - margins["right"]
    )
    within = replace(
        story, table_style=tuple(parts), is_body=False, width=width, on_dark=_is_dark(fill)
    )
    if paragraphs := list(outermost(cell.element, "p")):
        margins["top"] += outer_spaces(paragraphs[0], within)[0]
        margins["bottom"] += outer_spaces(paragraphs[-1], within)[1]
    body = story.lay_out(cell.element, within)
    if (height := Layers([row]).length("trPr/trHeight") - margins["top"] - margins["bottom"]) > 14:
        strut = call("block", height=points(min(height, story.paper.height * 0.7)))
        body = call("grid", strut, body, columns=[points(0), Code("1fr")])
    level = {"center": "horizon", "bottom": "bottom"}.get(look.value("tcPr/vAlign"), "top")
    return call(
        "table.cell",
        body,
        x=cell.column,
        y=cell.row,
        colspan=cell.across,
        rowspan=cell.down,
        fill=paint(fill),
        align=Code(level),
        inset={side: points(margin) for side, margin in margins.items()},
        stroke={side: border(look, table, side, is_outer) for side, is_outer in outer.items()},
        breakable=cell.down > 1 or _lines(cell.element, width) > _LINES_IN_A_ROW,
    )


def _is_dark(fill: str) -> bool:
    return bool(paint(fill)) and sum(bytes.fromhex(fill)) < 230


def _lines(cell: Element, width: float) -> float:
    """About how many it is tall."""
    letters = sum(len(text.text or "") for text in cell.iter("{*}t"))
    pictures = sum(1 for _ in cell.iter("{*}drawing", "{*}pict"))
    return letters * 6 / max(width, 6) + sum(1 for _ in cell.iter("{*}p", "{*}br")) + pictures * 30


def _stays_whole(cells: Sequence[Cell], widths: Sequence[float]) -> bool:
    """Word keeps a table on one page if each row is set to stay with the next."""
    tallest: dict[int, float] = {}
    for cell in cells:
        lines = int(_lines(cell.element, widths[cell.column]))
        tallest[cell.row] = max(tallest.get(cell.row, 0), lines)
    firsts = (cell.element for cell in cells if cell.column == 0 and cell.row < cells[-1].row)
    is_kept = all(Layers([first]).is_on("p/pPr/keepNext") for first in firsts)
    return is_kept and sum(tallest.values()) <= _LINES_IN_A_TABLE
