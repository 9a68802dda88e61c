"""Show what a workbook holds: show.py WORKBOOK [SHEET or RANGE]"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from book import Book, Cell
from dabhand_kit.options import blaming
from dabhand_kit.script import finish
from dabhand_kit.workbook.areas import Area, address
from dabhand_kit.workbook.calculation import calculate
from dabhand_kit.workbook.display import shown
from dabhand_kit.workbook.package import Package
from features import features_of
from filling import placeholders
from saving import described

_FIRST_ROWS, _LAST_ROWS, _MOST_CELLS = 25, 8, 1_000


def show(content: bytes, place: str | None = None) -> Iterator[str]:
    content, problems = calculate(content)
    book, package = Book(content), Package(content)
    if place:
        is_sheet = place.casefold() in map(str.casefold, book.sheet_names())
        sheet, area = (book.sheet(place)["name"], None) if is_sheet else book.locate(place)
        yield from _rows(book, sheet, area, _MOST_CELLS)
        return
    for sheet in book.sheet_names():
        summary = book.sheet(sheet)
        used = Area.of(summary["used_range"] or "A1")
        yield f"Sheet '{sheet}' ({used}{', hidden' * (summary['visibility'] != 'visible')})"
        yield from (
            f"Table {table['display_name']}: {table['range']}" for table in summary["tables"]
        )
        yield from _listed("Merged", summary["merged_ranges"])
        most = max(_MOST_CELLS // 2 // len(book.sheet_names()), 40)
        if len(used.rows) > _FIRST_ROWS + _LAST_ROWS and summary["cell_count"] > most // 2:
            yield from _rows(book, sheet, replace(used, bottom=used.rows[_FIRST_ROWS - 1]), most)
            yield "…"
            used = replace(used, top=used.rows[-_LAST_ROWS])
        yield from _rows(book, sheet, used, most)
        yield ""
    yield from _listed("Names", [f"{name} = {target}" for name, target in book.names.items()])
    yield from _listed("Placeholders", placeholders(package))
    yield from _listed("Also holds", [f"{kind}: {n}" for kind, n in features_of(package).items()])
    yield from (f"Problem: {problem}" for problem in described(problems))


def _rows(book: Book, sheet: str, area: Area | None, most: int) -> Iterator[str]:
    for row, cells in groupby(book.cells(sheet, area).items(), lambda entry: entry[0][1]):
        if most <= 0:
            yield f"… Give a range as the second argument to see row {row} and on."
            return
        texts = [f"{address(*place)} {_text(cell, book)}" for place, cell in cells]
        most -= len(texts)
        yield " | ".join(texts)


def _text(cell: Cell, book: Book) -> str:
    """Text is in quotes, so that "12" can be told from 12."""
    is_text = isinstance(cell.value, str)
    value = repr(cell.value[:120]) if is_text else shown(cell.value, cell.format, book.epoch)
    return f"{cell.formula} → {value}" if cell.formula else value


def _listed(label: str, items: list[str]) -> list[str]:
    return [f"{label}: {', '.join(items[:60])}{' …' * (len(items) > 60)}"] if items else []


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(
            "Give the workbook's path, and optionally a sheet or a range such as Sales!A1:F40."
        )
    with blaming(path := Path(sys.argv[1])):
        contents = "\n".join(show(path.read_bytes(), *sys.argv[2:]))
    finish({"contents": contents}, did="Looked through the workbook")


if __name__ == "__main__":
    main()
