"""Deciding what a column of texts holds, and how a spreadsheet should show it."""

import re
from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal

from dabhand_kit.reading.formats.lines import tidy
from dabhand_kit.reading.numbers import DecimalMark, decimal_mark_of
from dabhand_kit.records.finding import Table
from dabhand_kit.records.moments import format_of, moments_of
from dabhand_kit.records.numbers import units_of, values_of, written_numbers

Value = str | bool | Decimal | date | time | None

_BLANK = re.compile(r"[-–—]?|n/?a|null|nan|none", re.IGNORECASE)
_NO_VALUE = re.compile(rf"{_BLANK.pattern}|\?|#n/?a|tb[acd]|#[a-z/0]+[!?]", re.IGNORECASE)
# openpyxl can undo these, but importing it takes longer than reading most files.
_ESCAPE = re.compile(r"_x(?![Dd][89A-Fa-f])([0-9A-Fa-f]{4})_")
_LEAST_SHARE = 0.8


@dataclass(frozen=True)
class Column:
    name: str
    values: list[Value]
    format: str = "General"
    """An Excel number format."""
    note: str = ""
    references: Sequence[str | None] = ()
    """If it was loaded as `traced`: for each value that is a figure, such as "{{f17}}"."""
    unit: str = ""
    """The currency or "%" that its numbers are written with."""


def headings_of(table: Table) -> list[str]:
    """No two are alike. SharePoint writes a space in one as _x0020_."""
    names: dict[str, str] = {}
    for number, heading in enumerate(table.header, 1):
        plain = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), heading)
        name = tidy(plain) or f"Column {number}"
        while name.casefold() in names:
            name = f"{name} ({number})"
        names[name.casefold()] = name
    return [*names.values()]


def mark_of(table: Table) -> DecimalMark | None:
    return decimal_mark_of(cell for row in table.rows[:1000] for cell in row)


def is_blank(cell: str) -> bool:
    """It says that there is no value, and not that there is one which is unknown."""
    return bool(_BLANK.fullmatch(tidy(cell)))


def typed(
    name: str, cells: Sequence[str], mark: DecimalMark | None, month_first: bool | None
) -> Column:
    """A cell that is not of its column's kind stays text, and is noted.

    Raises `ValueError` for numbers or dates that could be read in two ways.
    """
    tidied = {cell: tidy(cell) for cell in dict.fromkeys(cells) if cell}
    texts = [text for text in tidied.values() if text and not _NO_VALUE.fullmatch(text)]
    read: Mapping[str, Value] = {}
    format, note, unit = "General", "", ""
    if {text.lower() for text in texts} <= {"true", "false"}:
        read = {text: text.lower() == "true" for text in texts}
    elif _is_most(moments := moments_of(name, texts, month_first), texts):
        read, format = moments, format_of([*moments.values()])
    elif _is_most(written := written_numbers(texts), texts):
        if len(units_of(written)) > 1:
            note = f"'{name}' mixes currencies or percentages, so it was kept as text."
        else:
            read, format = values_of(name, written, mark)
            unit = "".join(units_of(written))
    values = {cell: read.get(text, cell) for cell, text in tidied.items()}
    if read and (odd := [value for value in values.values() if isinstance(value, str)]):
        note = f"'{name}' has text among its values, which totals leave out: {odd[:3]}."
    return Column(name, [values.get(cell) for cell in cells], format, note, unit=unit)


def _is_most(read: Sized, texts: Sized) -> bool:
    return len(read) >= _LEAST_SHARE * len(texts) or len(read) >= len(texts) - 1 > 1
