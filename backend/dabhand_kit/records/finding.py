"""Finding the table in a file's rows, among titles, blank rows, totals and closing remarks."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dabhand_kit.records.sums import TOTAL, sum_rows
from dabhand_kit.values import NotANumber, Unreadable, read_number

__all__ = ["TOTAL", "Table", "find_table"]

_MOST_REMARKS = 10
_FENCE = re.compile(r"```\w*")
_SIGNED = re.compile(r"(?:\w+ed by|signed|(?:\w+ )?signature):?", re.IGNORECASE)
_UNIT = re.compile(r"[(\[][^\d]{1,12}[)\]]|[-%£€$]")


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[list[str]]
    header_row: int | None
    """None where the file begins with its data."""
    title_rows: int
    has_total_row: bool
    row_numbers: Sequence[int]
    column_numbers: Sequence[int]
    """Where each stands in the file, from 1."""
    left_out: Sequence[int] = ()
    """The numbers of its totals' rows, and of remarks below it."""
    place: str = ""
    """Such as "sheet Sales" or "table 2"."""
    locators: Sequence[str] = ()
    """Each row's, in a file that is no grid of cells."""
    ocr: bool = False
    total_row: Sequence[str] = ()
    """Its only row of totals, if that is the last."""


def find_table(all_rows: Iterable[Sequence[str]]) -> Table:
    """Raises `Unreadable`."""
    filled = {
        number: cells
        for number, row in enumerate(all_rows, 1)
        if any(cells := [cell.strip() for cell in row]) and not _FENCE.fullmatch("".join(cells))
    }
    if not filled:
        raise Unreadable("is empty. Export it again.")
    margin = min(next(n for n, cell in enumerate(cells) if cell) for cells in filled.values())
    if margin:
        filled = {number: cells[margin:] for number, cells in filled.items()}
    widths = Counter(sum(map(bool, cells)) for cells in filled.values())
    usual = max(widths.items(), key=lambda tally: (tally[1], tally[0]))[0]
    numbers = [*filled]
    start = next(index for index, n in enumerate(numbers) if not _is_title(filled[n], usual))
    start = _below_a_form(numbers, filled, usual, start)
    header = filled[numbers[start]]
    is_headed = not any(_is_data(cell) for cell in header)
    below = [n for n in numbers[start + is_headed :] if not is_headed or filled[n] != header]
    if is_headed and below and all(map(_UNIT.fullmatch, filter(None, filled[below[0]]))):
        del below[0]  # It goes on with the headings: "(EUR)".
    body = below[: _before_remarks(below, filled, usual)]
    sums = {body[index] for index in sum_rows([filled[number] for number in body])}
    kept = [number for number in body if number not in sums]
    rows = [filled[number] for number in kept]

    width = max(map(len, [header, *rows]))
    total = filled[body[-1]] if body and sums == {body[-1]} else []
    names, total, *padded = (
        row + [""] * (width - len(row)) for row in [header * is_headed, total, *rows]
    )
    used = [n for n in range(width) if names[n] or any(row[n] for row in padded)]
    return Table(
        header=[names[n] or f"Column {margin + n + 1}" for n in used],
        rows=padded if len(used) == width else [[row[n] for n in used] for row in padded],
        header_row=numbers[start] if is_headed else None,
        title_rows=start,
        has_total_row=bool(sums),
        row_numbers=kept,
        column_numbers=[margin + n + 1 for n in used],
        left_out=[*sorted(sums), *below[len(body) :]],
        total_row=[total[n] for n in used],
    )


def _is_title(cells: list[str], usual: int) -> bool:
    """A short row from the left margin. A row of headings may lack its first."""
    filled = sum(map(bool, cells))
    return bool(cells[0]) and filled < usual and (2 * filled <= usual or cells[0].endswith(":"))


def _below_a_form(numbers: list[int], rows: dict[int, list[str]], usual: int, start: int) -> int:
    """The index of headings that a gap parts from labelled values, as on a timesheet."""
    for index in range(start + 1, min(start + _MOST_REMARKS, len(numbers) - 1)):
        above, row = rows[numbers[index - 1]], rows[numbers[index]]
        if sum(map(bool, above)) >= usual and not above[0].endswith(":"):
            break
        is_heading = sum(map(bool, row)) >= usual and not any(map(_is_data, row))
        if numbers[index - 1] < numbers[index] - 1 and is_heading and not row[0].endswith(":"):
            return index
    return start


def _before_remarks(numbers: list[int], rows: dict[int, list[str]], usual: int) -> int:
    """How many rows stand above lines such as "Exported by Ann", which follow a gap or a total."""
    end = len(numbers)
    for index in reversed(range(max(end - _MOST_REMARKS, 1), end)):
        row, above = rows[numbers[index]], rows[numbers[index - 1]]
        is_remark = usual > 1 and " " in row[0] and not any(row[1:])
        is_signed = bool(_SIGNED.fullmatch(row[0]))
        if not (is_remark or is_signed or (row[0].endswith(":") and _is_title(row, usual))):
            break
        if TOTAL.fullmatch(row[0]):
            break
        if numbers[index - 1] < numbers[index] - 1 or TOTAL.fullmatch(next(filter(None, above))):
            end = index
    return end


def _is_data(cell: str) -> bool:
    """A heading may be a year, but is no other number."""
    try:
        read_number(cell, ".")
    except NotANumber:
        return False
    return not re.fullmatch(r"(19|20)\d\d", cell)
