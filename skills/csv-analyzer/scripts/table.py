"""Finding the table in a CSV file, among titles, blank rows and a closing total."""

import re
from collections import Counter
from dataclasses import dataclass

from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats.delimited import rows_of
from dabhand_kit.reading.formats.text import decode
from dabhand_kit.reading.numbers import sole_number

_TOTAL = re.compile(r"(grand )?totals?:?|sum", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[list[str]]
    header_row: int | None
    """None where the file begins with its data."""
    has_total_row: bool


def read_table(content: bytes) -> Table:
    """Raises `Unreadable`."""
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise Unreadable("is not a CSV file, whatever its name says. Save it as CSV.")
    numbered = [
        (number, cells)
        for number, row in enumerate(rows_of(decode(content)), 1)
        if any(cells := [cell.strip() for cell in row])
    ]
    if not numbered:
        raise Unreadable("is empty. Export it again.")
    filled = [sum(map(bool, cells)) for _, cells in numbered]
    usual = max(Counter(filled).items(), key=lambda tally: (tally[1], tally[0]))[0]
    start = next(index for index, cells in enumerate(filled) if cells >= usual)
    header_row, header = numbered[start]
    is_headed = not any(_is_data(cell) for cell in header)
    rows = [cells for _, cells in numbered[start + is_headed :] if not is_headed or cells != header]
    has_total_row = len(rows) > 1 and bool(_TOTAL.fullmatch(next(filter(None, rows[-1]))))
    rows = rows[: len(rows) - has_total_row]

    width = max(map(len, [header, *rows]))
    names, *padded = (row + [""] * (width - len(row)) for row in [header * is_headed, *rows])
    used = [n for n in range(width) if names[n] or any(row[n] for row in padded)]
    return Table(
        header=[names[n] or f"Column {n + 1}" for n in used],
        rows=[[row[n] for n in used] for row in padded],
        header_row=header_row if is_headed else None,
        has_total_row=has_total_row,
    )


def _is_data(cell: str) -> bool:
    """A heading may be a year, but is no other number."""
    return sole_number(cell) is not None and not re.fullmatch(r"(19|20)\d\d", cell)
