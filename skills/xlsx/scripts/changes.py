"""Each kind of change. A function's parameters are the keys that the change takes."""

import re
from collections.abc import Callable
from typing import Any

from openpyxl.utils import column_index_from_string

from book import Book
from cells import set_cells
from charts import add_chart
from columns import add_column
from filling import fill, replace_text
from looks import format_cells, highlight, offer_choices
from rows import add_rows
from sheets import add_sheet
from shifting import shift_columns
from sorting import sort


def _insert(book: Book, at: str, sheet: str | None = None) -> None:
    (is_rows, first, last), name = _span(at), book.sheet(sheet)["name"]
    if is_rows:
        book.change("insert_rows", sheet=name, row=first, count=last - first + 1)
    else:
        shift_columns(book, name, first, last - first + 1)


def _delete(book: Book, at: str, sheet: str | None = None) -> None:
    (is_rows, first, last), name = _span(at), book.sheet(sheet)["name"]
    if is_rows:
        book.change("delete_rows", sheet=name, first=first, last=last)
    else:
        shift_columns(book, name, first, first - last - 1)


def _span(at: str) -> tuple[bool, int, int]:
    if not (found := re.fullmatch(r"(\d+)(?::(\d+))?|([A-Z]+)(?::([A-Z]+))?", str(at).upper())):
        raise ValueError("`at` must be rows, such as 5 or 5:7, or columns, such as C or C:D.")
    read: Callable[[str], int] = int if found[1] else column_index_from_string
    ends = [read(end) for end in found.groups() if end]
    return bool(found[1]), min(ends), max(ends)


def _name(book: Book, name: str, range: str, sheet: str | None = None) -> None:
    sheet, area = book.locate(range, sheet)
    book.change("set_defined_name", name=name, formula=f"={area.on(sheet)}", hidden=False)
    book.names[name] = area.on(sheet)


def _rename_sheet(book: Book, sheet: str, name: str) -> None:
    old = book.sheet(sheet)["name"]
    book.change("rename_sheet", sheet=old, new_name=name)
    book.written = [(name if on == old else on, area) for on, area in book.written]


def _copy_sheet(book: Book, sheet: str, name: str) -> None:
    book.change("copy_sheet", sheet=book.sheet(sheet)["name"], position=len(book.sheet_names()))
    _rename_sheet(book, book.sheet_names()[-1], name)
    book.claims.cells[name] = {**book.claims.cells.get(book.sheet(sheet)["name"], {})}


def _move_sheet(book: Book, sheet: str, to: int) -> None:
    book.change("move_sheet", sheet=book.sheet(sheet)["name"], position=to - 1)


def _delete_sheet(book: Book, sheet: str) -> None:
    book.change("delete_sheet", sheet=book.sheet(sheet)["name"])


CHANGES: dict[str, Callable[..., Any]] = {
    "set": set_cells,
    "fill": fill,
    "replace": replace_text,
    "add_rows": add_rows,
    "add_column": add_column,
    "add_sheet": add_sheet,
    "add_chart": add_chart,
    "sort": sort,
    "format": format_cells,
    "highlight": highlight,
    "choices": offer_choices,
    "name": _name,
    "insert": _insert,
    "delete": _delete,
    "rename_sheet": _rename_sheet,
    "copy_sheet": _copy_sheet,
    "move_sheet": _move_sheet,
    "delete_sheet": _delete_sheet,
}
