"""A Word table: its widths, merged cells, borders, shading, and the headings that repeat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from typesetting.code import NONE, Code, call, joined, points
from word.paragraphs import outer_spaces
from word.parts import Element, attribute, child, outermost
from word.story import Story
from word.styles import Layers, in_points, paint, stroke, whole

_WIDEST = 64


@dataclass
class _Cell:
    element: Element
    row: int
    column: int
    across: int
    down: int = 1


def table_code(table: Element, story: Story) -> Code:
    rows = [row for row in outermost(table, "tr") if child(row, "trPr/del") is None]
    if not (cells := _cells(rows)):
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
    return call("block", placed, width=Code("100%"), spacing=points(0))


def _cells(rows: Sequence[Element]) -> list[_Cell]:
    cells: list[_Cell] = []
    above: dict[int, _Cell] = {}
    for number, row in enumerate(rows):
        column = min(whole(attribute(child(row, "trPr/gridBefore"))), _WIDEST)
        for element in outermost(row, "tc"):
            across = min(max(whole(attribute(child(element, "tcPr/gridSpan"))), 1), _WIDEST)
            merge, start = child(element, "tcPr/vMerge"), above.get(column)
            goes_on = merge is not None and attribute(merge) != "restart"
            if goes_on and start and (start.row + start.down, start.across) == (number, across):
                start.down += 1
            else:
                above[column] = _Cell(element, number, column, across)
                cells.append(above[column])
            column += across
    return cells


def _widths(table: Element, look: Layers, cells: Sequence[_Cell], room: float) -> list[float]:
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
    cell: _Cell, row: Element, table: Layers, widths: Sequence[float], rows: int, story: Story
) -> Code:
    parts = [*_style_parts(cell, table, len(widths), rows), *table.layers[1:]]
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
        stroke={side: _border(look, table, side, is_outer) for side, is_outer in outer.items()},
        breakable=cell.down > 1 or _is_long(cell.element, width),
    )


def _style_parts(cell: _Cell, table: Layers, columns: int, rows: int) -> Iterator[Element]:
    """A table's style has parts for its first row, its bands and so on."""
    switches = table.first("tblPr/tblLook")
    mask = int(attribute(switches) or "04A0", 16)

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


def _border(cell: Layers, table: Layers, side: str, is_outer: bool) -> Code | None:
    inner = "insideH" if side in ("top", "bottom") else "insideV"

    def own(layer: Element) -> Code | None:
        """The sides of a style's row or column are those of all its cells together."""
        kind = attribute(layer, "type")
        is_within = kind.endswith(("Row", "Horz") if inner == "insideV" else "Col") and not is_outer
        return stroke(child(layer, f"tcPr/tcBorders/{inner if is_within else side}"))

    drawn = next(filter(None, map(own, cell.layers)), None)
    drawn = drawn or stroke(table.first(f"tblPr/tblBorders/{side if is_outer else inner}"))
    return None if drawn == NONE else drawn  # Left unsaid, it gives way to its neighbour's.


def _is_dark(fill: str) -> bool:
    return bool(paint(fill)) and sum(bytes.fromhex(fill)) < 230


def _is_long(cell: Element, width: float) -> bool:
    """Whether it may be too tall to keep on one page."""
    letters = sum(len(text.text or "") for text in cell.iter("{*}t"))
    lines = letters * 6 / max(width, 6) + sum(1 for _ in cell.iter("{*}p", "{*}br"))
    return lines > 12
