"""Putting a list's rows in order, as Excel does: each takes its look and its formulas with it."""

from dataclasses import replace
from typing import Any

from book import Book, Cell
from cells import mover
from dabhand_kit.workbook.areas import Area, address
from dabhand_kit.workbook.calculation import calculate
from dabhand_kit.workbook.package import Package
from lists import find_list
from tracking import move


def sort(
    book: Book,
    by: str | list[str],
    descending: bool = False,
    sheet: str | None = None,
    at: str | None = None,
) -> None:
    names = [by] if isinstance(by, str) else by
    listing = find_list(book, sheet, names, at)
    sheet, area = listing.sheet, replace(listing.room, bottom=listing.used)
    columns = [*map(listing.column, names)]
    if len(area.rows) < 2:
        return
    _require_loose_rows(book.package(), sheet, area)
    cells = Book(calculate(book.package().to_bytes()).content).cells(sheet, area)
    order = [*area.rows]
    for column in reversed(columns):
        ranks = {row: _rank(cells.get((column, row))) for row in order}
        filled = sorted(filter(ranks.get, order), key=ranks.__getitem__, reverse=descending)
        order = filled + [row for row in order if not ranks[row]]
    moves = dict(zip(order, area.rows, strict=True))
    move(book.claims, sheet, lambda c, row: (c, moves[row] if area.holds(c, row) else row))
    with book.grid(sheet) as grid:
        # Excel writes a filled-down formula once, in its first cell, which may be about to move.
        for place in grid.sharing_formulas():
            if formula := listing.rows[place.top][place.left].formula:
                grid.write_formula(place.left, place.top, formula)
        grid.move_rows(area.columns, moves)
        for old, new in moves.items():
            for column, cell in listing.rows[old].items():
                if cell.formula and column in area.columns:
                    moved = mover(cell.formula, address(column, old))
                    grid.write_formula(column, new, moved.translate_formula(address(column, new)))


def _rank(cell: Cell | None) -> tuple[Any, ...]:
    """Numbers come before text. A blank has no rank, and goes last."""
    if cell is None or cell.value == "":
        return ()
    return (1, cell.value.casefold()) if isinstance(cell.value, str) else (0, cell.value)


def _require_loose_rows(package: Package, sheet: str, area: Area) -> None:
    """What is tied to a place would be left beside another row."""
    part = package.sheets()[sheet]
    tree, notes = package.tree(part), map(package.tree, package.linked(part, "comments"))
    tied = {
        "a comment": [one for root in notes for one in root.iter("{*}comment")],
        "a link": tree.iter("{*}hyperlink"),
        "merged cells": tree.iter("{*}mergeCell"),
        "an array formula": tree.iterfind(".//{*}f[@t='array']"),
    }
    for what, elements in tied.items():
        for place in (Area.of(element.get("ref")) for element in elements):
            if area.holds(place.left, place.top):
                raise ValueError(f"It has {what} at {place}. Ask the user to sort it in Excel.")
    hidden = (row for row in tree.iter("{*}row") if row.get("hidden") in ("1", "true"))
    if any(int(row.get("r", 0)) in area.rows for row in hidden):
        raise ValueError("Some of the list's rows are hidden. Ask the user to sort it in Excel.")
