"""The sheet and rows of a table that are shown at one time."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from dabhand_kit.previews.wish import Wish
from dabhand_kit.reading.document import Document

ROWS = 500
COLUMNS = 60
_MOST_TEXT_BYTES = 2_000_000
_PLACE = re.compile(r"(?:(?:hidden )?sheet (?P<sheet>.*?))?(?:(?:^|, )row (?P<row>\d{1,9}))?")


@dataclass(frozen=True)
class Window:
    sheet: int
    first_row: int
    passage_row: int = 0
    passage_lines: int = 0

    @property
    def rows(self) -> range:
        return range(self.first_row, self.first_row + ROWS)

    def grid(
        self, sheets: Sequence[str], rows: list[dict[str, Any]], last_row: int, columns: int
    ) -> dict[str, Any]:
        """What all grids have. `columns` counts those that are cut off too."""
        filled = (r for r in rows if any(cell["value"] not in (None, "") for cell in r["cells"]))
        numbers = [row["number"] for row in filled if row["number"] >= self.passage_row]
        cuts = [f"the first {COLUMNS} of {columns:,} columns"] if columns > COLUMNS else []
        cuts += _shorten([cell for row in rows for cell in row["cells"]])
        note = f"The preview shows {' and '.join(cuts)}. Download the file to see the rest."
        return {
            "kind": "grid",
            "sheets": sheets,
            "sheet": self.sheet,
            "first_row": self.first_row,
            "row_step": ROWS,
            "last_row": last_row,
            "rows": rows,
            "marked": numbers[: self.passage_lines],
            "notes": [note] if cuts else [],
        }


def _shorten(cells: list[dict[str, Any]]) -> list[str]:
    """Cut the longest texts until all fit in one reply, and say if any was cut."""
    texts = [cell for cell in cells if isinstance(cell["value"], str)]
    for longest in (2000, 500, 100, 30):
        sizes = (len(cell["value"][:longest].encode(errors="replace")) for cell in texts)
        if sum(sizes) <= _MOST_TEXT_BYTES:
            break
    too_long = [cell for cell in texts if len(cell["value"]) > longest]
    for cell in too_long:
        cell["value"] = f"{cell['value'][:longest]}…"
    return [f"up to {longest:,} characters of each cell"] if too_long else []


def choose(wish: Wish, sheets: Sequence[str], usual: int, read: Callable[[], Document]) -> Window:
    """What was asked for, else where the passage is, else the top of the `usual` sheet."""
    place = _place(wish, sheets, read) if wish.passage else None
    cited, row, lines = place or (usual, 1, 0)
    sheet = cited if wish.sheet is None else min(wish.sheet, len(sheets) - 1)
    if sheet != cited:
        row, lines = 1, 0
    first = 1 if row + lines <= ROWS else max(row - 20, 1)
    return Window(sheet, wish.first_row or first, row, lines)


def _place(
    wish: Wish, sheets: Sequence[str], read: Callable[[], Document]
) -> tuple[int, int, int] | None:
    """The passage's sheet, first row and number of rows."""
    place = _PLACE.fullmatch(wish.place) if wish.place else None
    if not place or (place["sheet"] and place["sheet"] not in sheets):
        lines = read().lines
        found = wish.found_in(line.text for line in lines)
        if found is None or not (place := _PLACE.fullmatch(lines[found].locator)):
            return None
    count = len(wish.passage.strip().splitlines())
    sheet = sheets.index(place["sheet"]) if place["sheet"] in sheets else 0
    # With no row, the passage begins with the sheet's name.
    return (sheet, int(place["row"]), count) if place["row"] else (sheet, 1, count - 1)


def width_for(texts: list[str]) -> int:
    """Of a column that holds them, in pixels."""
    return min(max(max(map(len, texts), default=0) * 8 + 16, 48), 360)
