"""Adding rows to a list, each like the one above it."""

from dataclasses import replace
from datetime import date, time
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from openpyxl.formula.translate import Translator

from book import Book
from cells import mover, stored
from dabhand_kit.records.columns import Column
from dabhand_kit.records.loading import load
from dabhand_kit.workbook.areas import Area, address
from dabhand_kit.workbook.grid import Grid
from drawings import anchors
from lists import Listing, find_list
from stretching import Stretch


def add_rows(
    book: Book, data: Any, sheet: str | None = None, at: str | None = None, replace: bool = False
) -> None:
    records = load(data, traced=True)
    names, sheet = [column.name for column in records.columns], book.sheet(sheet)["name"]
    try:
        listing = find_list(book, sheet, names, at)
        columns = {listing.column(column.name): column for column in records.columns}
    except ValueError as error:
        raise ValueError(
            f"{error} The data has: {', '.join(names)}. To choose and rename them, give `data` as "
            '{"file": …, "columns": {"heading in the file": "heading on the sheet"}}.'
        ) from None
    rows = pour(book, listing, columns, afresh=replace)
    book.notes += [
        *records.notes,
        f"Wrote {len(rows):,} row{'s' * (len(rows) != 1)} to '{sheet}', from row {rows.start}.",
    ]


def pour(book: Book, listing: Listing, columns: dict[int, Column], *, afresh: bool) -> range:
    """Blank rows that are ready are used first. Gives the rows that were written."""
    sheet, room = listing.sheet, listing.room
    start = room.top if afresh else listing.used + 1
    rows = range(start, start + len(next(iter(columns.values())).values))
    added = range(room.bottom + 1, rows.stop)
    columns = _numbering(listing, columns, rows) | columns
    if added and _is_in_the_way(book, listing):
        _insert(book, listing, added)
    formulas = _formulas(book, listing, given=set(columns))
    for column in formulas.keys() & columns.keys():
        book.notes.append(f"'{columns.pop(column).name}' keeps its formula, in place of the data.")

    with book.grid(sheet) as grid:
        _clear(grid, listing, range(start, listing.used + 1))
        if room.rows:
            _repeat(grid, replace(room, top=room.bottom), formulas, added)
        for column, given in columns.items():
            format = grid.format_at(column, start)
            if format == "General" and _needs_format(given, listing):
                grid.set_format(Area(column, start, column, rows.stop - 1), given.format)
            is_text = format == "@" or _holds_codes(listing, column)
            for row, value in zip(rows, given.values, strict=True):
                as_code = is_text and isinstance(value, Decimal)
                grid.write(column, row, stored(str(value) if as_code else value, book.epoch))
            for row, reference in zip_longest(rows, given.references):
                book.claim(sheet, column, row, reference)
        stretch = Stretch(listing, rows.stop - 1)
        stretch.apply(grid.package)

    if left_behind := [*stretch.left_behind, *_typed_totals(listing, len(added))]:
        cells = ", ".join(dict.fromkeys(left_behind[:10]))
        book.notes.append(f"These may leave out the new rows. Check, and `set` them: {cells}.")
    book.written.append((sheet, replace(room, top=start, bottom=rows.stop - 1)))
    _drop_leftovers(book, listing, range(max(rows.stop, room.top + 1), listing.used + 1))
    return rows


def _clear(grid: Grid, listing: Listing, rows: range) -> None:
    for row in rows:
        for column, cell in listing.rows[row].items():
            if cell.is_typed and column in listing.room.columns:
                grid.write(column, row, {"kind": "blank"})


def _formulas(book: Book, listing: Listing, given: set[int]) -> dict[int, Translator]:
    """Those of the last row. Where one has been typed over, that of a row just above it."""
    room = listing.room
    near = replace(room, top=max(room.top, room.bottom - 2))
    return {
        column: mover(cell.formula, address(column, row))
        for (column, row), cell in (book.cells(listing.sheet, near) if room.rows else {}).items()
        if cell.formula and (row == room.bottom or column not in given)
    }


def _repeat(grid: Grid, pattern: Area, formulas: dict[int, Translator], rows: range) -> None:
    grid.copy_look(pattern, rows)
    for column, formula in formulas.items():
        for row in rows:
            grid.write_formula(column, row, formula.translate_formula(address(column, row)))


def _typed_totals(listing: Listing, moved: int) -> list[str]:
    total = listing.total or 0
    return [
        f"{listing.sheet}!{address(column, total + moved)}"
        for column, cell in listing.rows[total].items()
        if column in listing.room.columns and cell.is_typed and isinstance(cell.value, float)
    ]


def _is_in_the_way(book: Book, listing: Listing) -> bool:
    """Rows are inserted only if they must be, since that parts whatever is beside the list."""
    room = listing.room
    below = (cells for row, cells in listing.rows.items() if row > room.bottom)
    drawn = (anchor.area for anchor in anchors(book.package(), listing.sheet))
    return (
        listing.total is not None
        or any(column in room.columns for cells in below for column in cells)
        or any(area.top > room.bottom and area.left <= room.right for area in drawn)
    )


def _insert(book: Book, listing: Listing, rows: range) -> None:
    """A chart beside the list keeps its height."""
    before = [anchor.area for anchor in anchors(book.package(), listing.sheet)]
    book.change("insert_rows", sheet=listing.sheet, row=rows.start, count=len(rows))
    if any(area.top < rows.start <= area.bottom for area in before):
        with book.parts() as package:
            for was, anchor in zip(before, anchors(package, listing.sheet), strict=True):
                if was.top < rows.start <= was.bottom and was.left > listing.room.right:
                    anchor.end_at(was.bottom)


def _drop_leftovers(book: Book, listing: Listing, rows: range) -> None:
    """A form keeps its blank lines, but a list that was full only gets shorter."""
    beside = any(c not in listing.room.columns for row in rows for c in listing.rows[row])
    if rows and listing.used == listing.room.bottom and not beside:
        book.change("delete_rows", sheet=listing.sheet, first=rows[0], last=rows[-1])


def _numbering(listing: Listing, given: dict[int, Column], rows: range) -> dict[int, Column]:
    """A first column that counts 1, 2, 3 goes on counting."""
    room = listing.room
    cells = [listing.rows[row].get(room.left) for row in room.rows]
    counts = all(c and c.is_typed and c.value == n for n, c in enumerate(cells, 1))
    if room.left in given or len(cells) < 2 or not counts:
        return {}
    return {room.left: Column("", [Decimal(row - room.top + 1) for row in rows])}


def _holds_codes(listing: Listing, column: int) -> bool:
    """A look-up would not find the number 123 among codes that are text."""
    cells = (listing.rows[row].get(column) for row in range(listing.room.top, listing.used + 1))
    values = [cell.value for cell in cells if cell]
    is_text = all(isinstance(value, str) for value in values)
    return is_text and any(value.startswith("0") and value.isdigit() for value in values)


def _needs_format(given: Column, listing: Listing) -> bool:
    is_moment = any(isinstance(value, date | time) for value in given.values)
    return given.format != "General" and (is_moment or listing.used < listing.room.top)
