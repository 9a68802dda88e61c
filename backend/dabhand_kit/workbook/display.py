"""A value as a cell shows it."""

from datetime import date, datetime, time
from decimal import Decimal
from functools import cache
from typing import Any

from cellrune import CellRuneError, format_display_text
from openpyxl.styles.numbers import is_date_format, is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from dabhand_kit.reading.formats.sheets import cell_text
from dabhand_kit.workbook.engine import serial


def shown(value: object, format: str | None, epoch: datetime = WINDOWS_EPOCH) -> str:
    """`format` is an Excel number format."""
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal | date | time):
        return cell_text(value)
    if isinstance(value, date) and value.year <= epoch.year:
        return str(value)
    number = serial(value, epoch) if isinstance(value, date | time) else float(value)
    system: Any = "excel_1904" if epoch == MAC_EPOCH else "excel_1900"
    try:
        text = format_display_text(
            {"kind": "number", "value": number}, format or "General", date_system=system
        )
    except CellRuneError:
        return f"{number:.15g}"
    return text.strip()


@cache
def is_moment(format: str) -> bool:
    """Whether it shows a date or a time of day. [h]:mm is a length of time, and so a number."""
    return is_date_format(format) and not is_timedelta_format(format)
