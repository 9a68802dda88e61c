"""Columns that are calculated, and the totals under them."""

import re
from collections.abc import Callable
from dataclasses import replace

from openpyxl.styles.numbers import is_date_format

from book import Book, Cell
from cells import write, write_formula
from dabhand_kit.workbook.areas import Area, address, located
from dabhand_kit.workbook.package import Package
from dabhand_kit.workbook.spelling import THIS_ROW
from lists import find_list
from shifting import shift_columns

TOTALS = {"sum": 109, "average": 101, "count": 103, "min": 105, "max": 104}
"""SUBTOTAL's number for each. It leaves out the rows that a filter hides."""


def add_column(
    book: Book,
    name: str,
    sheet: str | None = None,
    formula: str | None = None,
    format: str | None = None,
    total: str | None = None,
    at: str | None = None,
) -> None:
    used = [found["column"] for found in THIS_ROW.finditer(formula or "") if found["column"]]
    listing = find_list(book, sheet, used, at)
    sheet, room, column = listing.sheet, listing.room, listing.room.right + 1
    header, end = room.top - 1, listing.total or room.bottom
    if name.casefold() in map(str.casefold, listing.headings.values()):
        raise ValueError(f"There is a column '{name}' already.")
    if any(c in (column, column + 1) for row in range(header, end + 1) for c in listing.rows[row]):
        shift_columns(book, sheet, column, 1)
    with book.grid(sheet) as grid:
        for row in (header, *room.rows, *filter(None, [listing.total])):
            grid.copy_style(room.right, column, row)
        _widen_print_area(grid.package, sheet, column)
    write(book, sheet, Area(column, header, column, header), name)
    whole = Area(room.left, header, column, end)
    if listing.table:
        book.change("widen_table_columns", table_id=listing.table, range=str(whole))
    elif (filtered := book.sheet(sheet)["auto_filter"]) and Area.of(filtered).holds(
        room.right, header
    ):
        book.change(
            "widen_sheet_auto_filter",
            sheet=sheet,
            range=str(replace(Area.of(filtered), right=column)),
        )
    body = replace(room, left=column, right=column)
    if formula:
        formula = in_row(formula, room.top, listing.column)
        write_formula(book, sheet, body, formula)
        format = format or _format_like_operands(formula, room.top, listing.rows[room.top])
    if total:
        row = listing.total or room.bottom + 1
        summed = total_formula(total, str(body))
        write_formula(
            book, sheet, Area(column, row, column, row), in_row(summed, row, listing.column)
        )
    book.set_number_format(
        sheet, replace(body, bottom=max(end, room.bottom + bool(total))), format or "General"
    )
    book.new_columns.add((sheet, column))


def _format_like_operands(formula: str, row: int, cells: dict[int, Cell]) -> str | None:
    """Pounds and pounds make pounds, and a date and days a date. A quotient is like neither."""
    if re.search(r"[/&<>]|\b(?!SUM\(|ROUND\()[\w.]+\(", formula, re.IGNORECASE):
        return None
    operands = (cells.get(Area.of(a).left) for a in re.findall(rf"\b[A-Z]{{1,3}}{row}\b", formula))
    formats = [one.format for one in operands if one and one.format not in ("General", "@")]
    if dates := [*filter(is_date_format, formats)]:
        return dates[0] if len(dates) == 1 and "*" not in formula else None
    return max((code for code in formats if "%" not in code), key=len, default=None)


def _widen_print_area(package: Package, sheet: str, column: int) -> None:
    for name in package.tree(package.main).iterfind(".//*[@name='_xlnm.Print_Area']"):
        match located(name.text or ""):
            case (on, area) if on == sheet and area.right == column - 1:
                name.text = replace(area, right=column).on(sheet)


def in_row(formula: str, row: int, column_of: Callable[[str], int]) -> str:
    """With [@Price] as that column's cell in the row, which every spreadsheet understands."""

    def cell(found: re.Match[str]) -> str:
        if not found["column"]:
            return found[0]
        if found["table"]:
            return f"{found['table']}[[#This Row],[{found['column']}]]"
        return address(column_of(re.sub(r"'([][#'])", r"\1", found["column"])), row)

    return "=" + THIS_ROW.sub(cell, formula).removeprefix("=")


def total_formula(total: str, cells: str) -> str:
    if total not in TOTALS and not str(total).startswith("="):
        raise ValueError(f"`total` must be a formula, or one of: {', '.join(TOTALS)}.")
    return f"=SUBTOTAL({TOTALS[total]},{cells})" if total in TOTALS else total
