"""A workbook's sheets as lines, with typed cells written so that they can be read in one way."""

import re
from collections.abc import Iterable
from datetime import datetime, time
from decimal import Decimal

from dabhand_kit.reading.formats.lines import Lines
from dabhand_kit.reading.numbers import plain

UNCALCULATED = "[formula with no saved result]"
ERROR = "#ERROR!"

_LITERALS = re.compile(r'"[^"]*"|\\.')


def add_sheet(lines: Lines, name: str, rows: Iterable[Iterable[str]], *, hidden: bool) -> None:
    place = f"{'hidden ' if hidden else ''}sheet {name}"
    table, before = lines.new_table(), len(lines.kept)
    # The name says what the sheet holds ("Last week", "Targets") as a heading would.
    lines.add_text(place, name, heading=True)
    for number, row in enumerate(rows, 1):
        lines.add_row(f"{place}, row {number}", row, table)
    if len(lines.kept) == before + 1:
        lines.kept.pop()


def is_percentage(number_format: str) -> bool:
    return "%" in _LITERALS.sub("", number_format)


def cell_text(value: object, *, percent: bool = False) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            # Spreadsheets show fifteen digits, which hides the noise of binary fractions.
            number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
            text = plain(number * 100 if percent else number)
            if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text):
                text += "0"  # 1.204 could be taken for thousands; 1.2040 cannot.
            return text + "%" * percent
        case datetime() if value.time() == time.min:
            return value.date().isoformat()
        case _:
            return str(value)
