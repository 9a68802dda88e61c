"""One sheet as the page draws it."""

import io
from collections import defaultdict
from typing import Any
from zipfile import ZipFile

from dabhand_kit.previews.parts import Element, Parts, setting
from dabhand_kit.previews.window import COLUMNS, choose, width_for
from dabhand_kit.previews.wish import Wish
from dabhand_kit.previews.workbook import overlays
from dabhand_kit.previews.workbook.book import Book, Cell
from dabhand_kit.previews.workbook.colours import Colours
from dabhand_kit.previews.workbook.drawings import drawings
from dabhand_kit.previews.workbook.styles import Look, Styles
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats.read import read_document

_ROW_PIXELS = 20
_MOST_CALCULATED_BYTES = 2_000_000
_UNWORKED = "Some formulas have no saved result, and are shown as written."


def preview(data: bytes, parts: Parts, main: str, wish: Wish) -> dict[str, Any]:
    book, theme = _calculated(data, Book(parts, main)), parts.theme(main)
    names = list(book.paths)
    usual = next((index for index, name in enumerate(names) if name not in book.hidden), 0)
    window = choose(wish, names, usual, lambda: read_document(data, ""))
    name, colours = names[window.sheet], Colours(theme)
    styles = Styles(parts, main, colours)
    sheet, rows = book.sheet(name).with_only(window.rows)
    cells = list(book.cells(rows))
    used_columns = max((cell.column for cell in cells if cell.value is not None), default=0)
    cells = [cell for cell in cells if cell.column <= COLUMNS]
    widths = _widths(sheet) if sheet.find("{*}cols") is not None else _fitted(_widths(sheet), cells)
    heights = {number: _height(row) for number, row in rows.items()}

    def reach(column: int, row: int) -> tuple[float, float]:
        own = [height for number, height in heights.items() if number <= row and height is not None]
        beyond = max(column - COLUMNS, 0) * widths[-1]
        return sum(widths[:column]) + beyond, sum(own) + (row - len(own)) * _ROW_PIXELS

    over = list(drawings(book, name, styles, reach))
    merged = [overlays.area(each.get("ref", "A1")) for each in sheet.iter("{*}mergeCell")]
    merged = [(down, across) for down, across in merged if down.start in window.rows]
    last_row = max([book.sheet(name).last_row, *(each["row"] for each in over)])
    last_column = max(
        [used_columns, *(each["column"] for each in over), *(across[-1] for _, across in merged)]
    )
    looks = _looks(book, name, sheet, cells, styles, colours)
    in_row = defaultdict(list)
    for cell in cells:
        in_row[cell.row].append(_written(cell, styles.number(looks[cell])))
    # A few spare rows and columns make it look like a sheet, and give long titles room.
    shown = range(window.first_row, min(window.rows.stop, max(last_row + 3, 61)))
    written = [
        {"number": number, "height": heights.get(number), "cells": in_row[number]}
        for number in shown
        if heights.get(number) != 0
    ]
    tabs = [f"{each} (hidden)" if each in book.hidden else each for each in names]
    grid = window.grid(tabs, written, last_row, used_columns)
    if any(cell.unworked for cell in cells):
        grid["notes"].append(_UNWORKED)
    return grid | {
        "columns": [
            {"number": number, "width": width}
            for number, width in enumerate(widths[: max(last_column + 2, 16)], 1)
            if width
        ],
        "styles": styles.used,
        "merged": [
            {"row": down[0], "column": across[0], "last_row": down[-1], "last_column": across[-1]}
            for down, across in merged
        ],
        "drawings": [each for each in over if each["row"] in shown],
        "theme": theme if over else "",
        "has_lines": setting(sheet, "sheetViews/sheetView", "showGridLines") not in ("0", "false"),
        "is_1904": book.is_1904,
    }


def _calculated(data: bytes, book: Book) -> Book:
    """A workbook that a library wrote has formulas, but none of their results."""
    if len(data) > _MOST_CALCULATED_BYTES or not book.lacks_results():
        return book
    try:
        from dabhand_kit.workbook.calculation import calculate

        content = calculate(data).content
    except (ImportError, Unreadable):  # A user's own image may lack the calculator.
        return book
    return Book(Parts(ZipFile(io.BytesIO(content))), book.main, is_calculated=True)


def _looks(
    book: Book, name: str, sheet: Element, cells: list[Cell], styles: Styles, colours: Colours
) -> dict[Cell, Look]:
    """A table's style lies under a cell's own, and a rule's over it."""
    looks = {cell: styles.of_cell(cell.style) for cell in cells}
    plain = styles.of_cell(0)
    for table in book.parts.related(book.paths[name], "/table"):
        for cell, look in overlays.of_table(book.parts.xml(table), cells, colours):
            own = {key: value for key, value in looks[cell].items() if plain.get(key) != value}
            looks[cell] = looks[cell] | look | own
    for cell, look in overlays.of_rules(sheet, cells, styles):
        looks[cell] = looks[cell] | look
    return looks


def _written(cell: Cell, style: int) -> dict[str, Any]:
    unworked = {"unworked": True} if cell.unworked else {}
    return {"column": cell.column, "value": cell.value, "style": style} | unworked


def _widths(sheet: Element) -> list[int]:
    """In pixels. A hidden column has none."""
    widths = [float(setting(sheet, "sheetFormatPr", "defaultColWidth") or 9.14) or 9.14] * COLUMNS
    for group in sheet.iterfind("{*}cols/{*}col"):
        for x in range(int(group.get("min", "1")) - 1, min(int(group.get("max", "1")), COLUMNS)):
            widths[x] = 0 if _is_hidden(group) else float(group.get("width", widths[x]))
    return [round(width * 7.5) for width in widths]


def _fitted(widths: list[int], cells: list[Cell]) -> list[int]:
    """Where nobody chose the widths, text is not cut off, since a reader cannot widen a column."""
    filled = {(cell.row, cell.column) for cell in cells if cell.value is not None}
    hemmed_in = defaultdict(list)
    for cell in cells:
        if isinstance(cell.value, str) and (cell.row, cell.column + 1) in filled:
            hemmed_in[cell.column].append(cell.value)
    return [max(width, width_for(hemmed_in[x])) for x, width in enumerate(widths, 1)]


def _height(row: Element) -> int | None:
    """In pixels, if it is set."""
    if _is_hidden(row):
        return 0
    return round(float(points) * 4 / 3) if (points := row.get("ht")) else None


def _is_hidden(line: Element) -> bool:
    return line.get("hidden") in ("1", "true")
