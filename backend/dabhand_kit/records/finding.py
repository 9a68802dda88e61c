"""Finding the table in a file's rows, among titles, blank rows and a closing total."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dabhand_kit.values import NotANumber, Unreadable, read_number

TOTAL = re.compile(r"(grand )?totals?:?|sum", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[list[str]]
    header_row: int | None
    """None where the file begins with its data."""
    title_rows: int
    has_total_row: bool


def find_table(all_rows: Iterable[Sequence[str]]) -> Table:
    """Raises `Unreadable`."""
    numbered = [
        (number, cells)
        for number, row in enumerate(all_rows, 1)
        if any(cells := [cell.strip() for cell in row])
    ]
    if not numbered:
        raise Unreadable("is empty. Export it again.")
    filled = [sum(map(bool, cells)) for _, cells in numbered]
    usual = max(Counter(filled).items(), key=lambda tally: (tally[1], tally[0]))[0]
    start = next(index for index, (_, cells) in enumerate(numbered) if not _is_title(cells, usual))
    header_row, header = numbered[start]
    is_headed = not any(_is_data(cell) for cell in header)
    rows = [cells for _, cells in numbered[start + is_headed :] if not is_headed or cells != header]
    has_total_row = len(rows) > 1 and bool(TOTAL.fullmatch(next(filter(None, rows[-1]))))
    rows = rows[: len(rows) - has_total_row]

    width = max(map(len, [header, *rows]))
    names, *padded = (row + [""] * (width - len(row)) for row in [header * is_headed, *rows])
    used = [n for n in range(width) if names[n] or any(row[n] for row in padded)]
    return Table(
        header=[names[n] or f"Column {n + 1}" for n in used],
        rows=[[row[n] for n in used] for row in padded],
        header_row=header_row if is_headed else None,
        title_rows=start,
        has_total_row=has_total_row,
    )


def _is_title(cells: list[str], usual: int) -> bool:
    """A short row from the left margin. A row of headings may lack its first."""
    filled = sum(map(bool, cells))
    return bool(cells[0]) and filled < usual and (2 * filled <= usual or cells[0].endswith(":"))


def _is_data(cell: str) -> bool:
    """A heading may be a year, but is no other number."""
    try:
        read_number(cell, ".")
    except NotANumber:
        return False
    return not re.fullmatch(r"(19|20)\d\d", cell)
