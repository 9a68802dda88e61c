"""Make a workbook: build.py SPEC.json WORKBOOK.xlsx"""

import io
import sys
from pathlib import Path
from typing import Any

from openpyxl import Workbook

from book import Book
from changes import CHANGES
from dabhand_kit.options import blaming, call, make_changes
from dabhand_kit.outline.colours import DEFAULT_ACCENT
from dabhand_kit.outline.parsing import read_json
from dabhand_kit.script import finish
from dabhand_kit.workbook.engine import ink
from saving import save
from sheets import add_sheet

_SCAFFOLD = "Dabhand's first sheet"


def build(sheets: list[Any], changes: Any = None, accent: str = DEFAULT_ACCENT) -> Book:
    """Raises `ValueError`, naming the sheet or change at fault."""
    if not isinstance(sheets, list) or not sheets:
        raise ValueError("`sheets` must be a list of at least one sheet.")
    blank, content = Workbook(), io.BytesIO()
    blank.worksheets[0].title, blank.properties.creator = _SCAFFOLD, ""
    blank.save(content)
    book = Book(content.getvalue())
    book.accent = ink(accent)["argb"][2:]
    for number, sheet in enumerate(sheets, 1):
        try:
            call(add_sheet, sheet, book)
        except ValueError as error:
            raise ValueError(f"Sheet {number}: {error}") from None
    book.change("delete_sheet", sheet=_SCAFFOLD)
    make_changes(changes or [], CHANGES, book)
    return book


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit("Give two arguments: the spec, and a name that ends in .xlsx.")
    spec, target = sys.argv[1], Path(sys.argv[2])
    with blaming(spec):
        book = call(build, read_json(spec))
    with blaming(target):
        result = save(book, target)
    finish(result, did="Wrote the workbook")


if __name__ == "__main__":
    main()
