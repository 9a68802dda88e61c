"""The charts and pictures that lie over a sheet."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from lxml import etree

from dabhand_kit.previews import pictures
from dabhand_kit.previews.parts import EMU_IN_PIXEL, Element, link_id, setting, written
from dabhand_kit.previews.workbook.book import Book, Cell
from dabhand_kit.previews.workbook.overlays import area
from dabhand_kit.previews.workbook.styles import Styles

Reach = Callable[[int, int], tuple[float, float]]
"""How many pixels lie left of a column and above a row, both counted from 0."""

_MOST_DRAWINGS = 20
_MOST_POINTS = 2000
_MOST_PICTURE_CHARACTERS = 3_000_000
_RANGE = re.compile(r"(?:'((?:[^']|'')+)'|([^'!(),]+))!(\$?[A-Z]{1,3}\$?\d+(?::\$?[A-Z]+\$?\d+)?)")


def drawings(book: Book, sheet: str, styles: Styles, reach: Reach) -> Iterator[dict[str, Any]]:
    parts, room = book.parts, _MOST_PICTURE_CHARACTERS
    for name in parts.related(book.paths[sheet], "/drawing"):
        linked = parts.linked(name)
        anchors = parts.xml(name).iter("{*}twoCellAnchor", "{*}oneCellAnchor", "{*}absoluteAnchor")
        for anchor in list(anchors)[:_MOST_DRAWINGS]:
            drawn = next(anchor.iter("{*}chart", "{*}blip"), None)
            if drawn is None or not (part := linked.get(link_id(drawn))):
                continue
            if etree.QName(drawn).localname == "chart":
                chart = parts.xml(part)
                _fill_in_points(chart, book, styles)
                yield _place(anchor, reach) | {"chart": written(chart)}
            elif (picture := pictures.as_address(parts.read(part))) and len(picture) < room:
                room -= len(picture)
                yield _place(anchor, reach) | {"picture": picture}


def _place(anchor: Element, reach: Reach) -> dict[str, Any]:
    def corner(name: str) -> tuple[int, int, float, float]:
        column, row, x, y = (
            int(anchor.findtext(f"{{*}}{name}/{{*}}{part}") or 0)
            for part in ("col", "row", "colOff", "rowOff")
        )
        return column, row, x / EMU_IN_PIXEL, y / EMU_IN_PIXEL

    column, row, x, y = corner("from")
    width, height = (int(setting(anchor, "ext", side) or 0) / EMU_IN_PIXEL for side in ("cx", "cy"))
    if anchor.find("{*}to") is not None:
        last_column, last_row, last_x, last_y = corner("to")
        (left, top), (right, bottom) = reach(column, row), reach(last_column, last_row)
        width, height = right + last_x - left - x, bottom + last_y - top - y
    size = {"width": round(width) or 720, "height": round(height) or 440}
    return {"row": row + 1, "column": column + 1, "x": round(x), "y": round(y)} | size


def _fill_in_points(chart: Element, book: Book, styles: Styles) -> None:
    """A library writes only which cells a chart shows, or stale values for them."""
    space = f"{{{etree.QName(chart).namespace}}}"
    for source in list(chart.iter("{*}numRef", "{*}strRef")):
        if not (cells := _cells(book, source.findtext("{*}f") or "")):
            continue
        parent = source.getparent()
        role = "" if parent is None else etree.QName(parent).localname
        has_words = any(isinstance(cell.value, str) for cell in cells if cell and not cell.unworked)
        kind = "str" if role == "tx" or (has_words and role in ("cat", "xVal")) else "num"
        for old in source.findall("*")[1:]:
            source.remove(old)
        source.tag = f"{space}{kind}Ref"
        cache = etree.SubElement(source, f"{space}{kind}Cache")
        if kind == "num":
            look = next((styles.of_cell(cell.style) for cell in cells if cell), {})
            etree.SubElement(cache, f"{space}formatCode").text = look.get("format", "General")
        etree.SubElement(cache, f"{space}ptCount", val=str(len(cells)))
        for index, cell in enumerate(cells):
            value = None if cell is None or cell.unworked else cell.value
            if isinstance(value, int | float) or (value and kind == "str"):
                point = etree.SubElement(cache, f"{space}pt", idx=str(index))
                text = value if isinstance(value, str) else f"{value:.15g}"
                etree.SubElement(point, f"{space}v").text = re.sub(r"[\x00-\x1f]", " ", text)


def _cells(book: Book, formula: str) -> list[Cell | None]:
    """Those of one row or column. None of any other range, for which the chart's own values do."""
    found = _RANGE.fullmatch(formula)
    if not found or (sheet := (found[1] or found[2]).replace("''", "'")) not in book.paths:
        return []
    rows, columns = area(found[3])
    if min(len(rows), len(columns)) > 1 or len(rows) * len(columns) > _MOST_POINTS:
        return []
    cells = book.cells(book.sheet(sheet).with_only(rows)[1])
    held = {(cell.row, cell.column): cell for cell in cells}
    return [held.get((row, column)) for row in rows for column in columns]
