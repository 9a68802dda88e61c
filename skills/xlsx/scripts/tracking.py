"""Keeping each cell's claim to be a figure with that cell, as rows, columns and sheets move."""

from collections.abc import Callable
from typing import Any

from dabhand_kit.workbook.areas import Area
from dabhand_kit.workbook.claims import Claims

_Place = tuple[int, int]


def follow(claims: Claims, change: dict[str, Any]) -> None:
    """`change` is one that cellrune has made."""
    sheet = change.get("sheet", "")
    if not (cells := claims.cells.get(sheet)):
        return
    match change:
        case {"kind": "set_value" | "set_formula", "address": address}:
            cells.pop((Area.of(address).left, Area.of(address).top), None)
        case {"kind": "insert_rows", "row": first, "count": count}:
            _shift(claims, sheet, first, count, down=True)
        case {"kind": "insert_columns", "column": first, "count": count}:
            _shift(claims, sheet, first, count, down=False)
        case {"kind": "delete_rows" | "delete_columns" as kind, "first": first, "last": last}:
            _shift(claims, sheet, first, first - last - 1, down=kind == "delete_rows")
        case {"kind": "rename_sheet", "new_name": name}:
            claims.cells[name] = claims.cells.pop(sheet)
        case {"kind": "delete_sheet"}:
            del claims.cells[sheet]


def move(claims: Claims, sheet: str, to: Callable[[int, int], _Place | None]) -> None:
    """`to` gives a column and row their new place, or None if the cell is gone."""
    moved = ((to(*place), reference) for place, reference in claims.cells.get(sheet, {}).items())
    claims.cells[sheet] = {place: reference for place, reference in moved if place}


def _shift(claims: Claims, sheet: str, first: int, count: int, *, down: bool) -> None:
    def to(column: int, row: int) -> _Place | None:
        line = row if down else column
        if line < first:
            return column, row
        if line + count < first:
            return None
        return (column, row + count) if down else (column + count, row)

    move(claims, sheet, to)
