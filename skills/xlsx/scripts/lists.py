"""Finding a list on a sheet: its headings, the rows that it has room for, and its total."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from book import Book, Cell
from dabhand_kit.names import key
from dabhand_kit.records.finding import TOTAL
from dabhand_kit.records.loading import index_of
from dabhand_kit.workbook.areas import CELLS, Area

Rows = dict[int, dict[int, Cell]]

_SUMMED = re.compile(rf"(?:SUM|AVERAGE|COUNTA?|MIN|MAX|SUBTOTAL)\((?:\d+, ?)?({CELLS})\)")


@dataclass(frozen=True)
class Listing:
    sheet: str
    headings: dict[int, str]
    """By column."""
    room: Area
    """Its rows, with any that are ready but blank. If there are none, it ends above its top."""
    used: int
    """The last row that has been filled in, or the one above the room."""
    total: int | None
    rows: Rows
    """All of the sheet's."""
    table: int | None = None

    def column(self, heading: str) -> int:
        return [*self.headings][index_of(heading, [*self.headings.values()])]


def rows_of(book: Book, sheet: str) -> Rows:
    rows: Rows = defaultdict(dict)
    for (column, row), cell in book.cells(sheet).items():
        rows[row][column] = cell
    return rows


def find_list(book: Book, sheet: str | None, names: Sequence[str], at: str | None) -> Listing:
    """The one with a heading `at` that cell, or else with the most of `names` as headings."""
    summary = book.sheet(sheet)
    rows, wanted = rows_of(book, summary["name"]), {*map(key, names)}
    column, header = (Area.of(at).left, Area.of(at).top) if at else _header(rows, wanted)
    merged = [m for m in map(Area.of, summary["merged_ranges"]) if header in m.rows]
    tables = [t for t in summary["tables"] if Area.of(t["range"]).holds(column, header)]
    spanned = {*rows[header], *(column for area in merged for column in area.columns)}
    left, right = _reach(column, -1, spanned), _reach(column, 1, spanned)
    top = max([header, *(area.bottom for area in merged if left <= area.left <= right)]) + 1
    if tables:
        area, has_total = Area.of(tables[0]["range"]), tables[0]["totals_row_count"]
        left, right, top = area.left, area.right, area.top + tables[0]["header_row_count"]
    headings = {
        c: " ".join(str(rows[header][c].value).split())
        for c in range(left, right + 1)
        if c in rows[header]
    }
    if not headings:
        raise ValueError(f"There is no heading in {at}.")
    if tables:
        bottom, total = area.bottom - has_total, area.bottom if has_total else None
    else:
        bottom, total = extent(rows, Area(left, top, right, top))
    room, table = Area(left, top, right, bottom), tables[0]["id"] if tables else None
    filled = [
        c for c in room.columns if key(headings.get(c)) in wanted or not _is_preset(rows, room, c)
    ]
    used = (row for row in reversed(room.rows) if _typed(rows[row], filled))
    return Listing(summary["name"], headings, room, next(used, top - 1), total, rows, table)


def extent(rows: Rows, first: Area) -> tuple[int, int | None]:
    """The last row of the list that begins with the row `first`, and the row of its total."""
    total, summed = next(_totals(rows, first), (None, first.top - 1))
    row = max(summed, first.top - 1)
    while row + 1 != total:
        cells = {c: cell for c, cell in rows[row + 1].items() if c in first.columns}
        if any(TOTAL.fullmatch(str(cell.value).strip()) for cell in cells.values()):
            return row, total or row + 1
        if _is_footnote(cells, rows[row]):
            break
        if cells and (row < first.top or _alike(rows[row], cells) or not total):
            row += 1
        elif not cells and row + 2 != total and _goes_on(rows, row, first.columns):
            row += 2
        else:
            break
    return max(row, first.top - (first.top == total)), total


def _totals(rows: Rows, first: Area) -> Iterator[tuple[int, int]]:
    """Rows that add up their own column from the top of the list, and how far down."""
    for row in sorted(r for r in rows if r > first.top):
        for column, cell in rows[row].items():
            for area in map(Area.of, _SUMMED.findall(cell.formula or "")):
                is_own = column in first.columns and area.left == area.right == column
                if is_own and first.top - 1 <= area.top <= first.top and area.bottom < row:
                    yield row, area.bottom


def _goes_on(rows: Rows, row: int, columns: range) -> bool:
    """Whether the list goes on after one blank row."""
    before, after = ({c: v for c, v in rows[r].items() if c in columns} for r in (row, row + 2))
    has_number = any(isinstance(cell.value, float) and cell.is_typed for cell in after.values())
    return has_number and before.keys() == after.keys() and _alike(before, after)


def _alike(one: dict[int, Cell], other: dict[int, Cell]) -> bool:
    return all(c in one and (one[c].formula is None) == (other[c].formula is None) for c in other)


def _is_preset(rows: Rows, room: Area, column: int) -> bool:
    """A form's blank lines may be numbered, or all hold the same rate."""
    values = [cell.value for row in room.rows if (cell := rows[row].get(column))]
    is_full = len(values) == len(room.rows) > 1
    return is_full and (len(set(values)) == 1 or values == [*range(1, len(values) + 1)])


def _is_footnote(cells: dict[int, Cell], above: dict[int, Cell]) -> bool:
    texts = [str(cell.value) for cell in cells.values()]
    return len(texts) == 1 < len(above) and bool(re.search(r"^\*|: |\w\.$", texts[0]))


def _typed(cells: dict[int, Cell], columns: Sequence[int]) -> bool:
    """A zero is often what a template's blank row holds."""
    return any(c in cells and cells[c].is_typed and cells[c].value != 0 for c in columns)


def _header(rows: Rows, wanted: set[str]) -> tuple[int, int]:
    def matches(row: int) -> list[int]:
        texts = {c: v.value for c, v in rows[row].items() if isinstance(v.value, str)}
        return [c for c, text in texts.items() if text and (key(text) in wanted or not wanted)]

    row = max(sorted(rows), key=lambda row: len(matches(row)), default=1)
    if not matches(row):
        raise ValueError("The sheet has none of the headings that were given.")
    return matches(row)[0], row


def _reach(column: int, step: int, spanned: set[int]) -> int:
    while column + step in spanned:
        column += step
    return column
