"""Excel workbooks. openpyxl is slower than calamine, but sees formulas, errors and formats."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock

from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats.lines import SUPERSCRIPTS, Lines
from dabhand_kit.reading.formats.sheets import UNCALCULATED, add_sheet, cell_text, is_percentage

_FORMULA = re.compile(rb"<(?:\w{1,9}:)?f[ >/]")
_NEVER_CALCULATED = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_CHANGES_BY_ITSELF = re.compile(rb"\b(?:TODAY|NOW|RAND|RANDBETWEEN|RANDARRAY)\(", re.IGNORECASE)
_RAISED_OR_STRUCK = re.compile(rb"<(?:\w{1,9}:)?(?:vertAlign|strike)\b")


class _Sheet(NamedTuple):
    name: str
    hidden: bool
    rows: list[list[str]]


def read(data: bytes, lines: Lines) -> None:
    sheets = [*_sheets(data)]
    if any(UNCALCULATED in row for sheet in sheets for row in sheet.rows):
        _calculate(data, sheets)
    for sheet in sheets:
        add_sheet(lines, sheet.name, sheet.rows, hidden=sheet.hidden)


def _calculate(data: bytes, sheets: list[_Sheet]) -> None:
    """Saved results stand. With no saved result, what a formula gave on its day cannot be known."""
    if _holds(data, _CHANGES_BY_ITSELF):
        return
    with suppress(Unreadable, ImportError):
        from dabhand_kit.workbook.calculation import calculate

        for sheet, calculated in zip(sheets, _sheets(calculate(data).content), strict=True):
            for row, results in zip(sheet.rows, calculated.rows, strict=False):
                for x, result in enumerate(results[: len(row)]):
                    row[x] = result if row[x] == UNCALCULATED else row[x]


def _sheets(data: bytes) -> Iterator[_Sheet]:
    # Libraries that cannot calculate save 0 as every result, and ask Excel to do it on opening.
    zero_is_unknown = _holds(data, _NEVER_CALCULATED, "xl/workbook.xml")
    is_rich = _holds(data, _RAISED_OR_STRUCK, "xl/sharedStrings.xml")
    with warnings.catch_warnings(action="ignore"):
        results = load_workbook(io.BytesIO(data), True, data_only=True, rich_text=is_rich)
        sources = load_workbook(io.BytesIO(data), True) if _holds(data, _FORMULA) else None
        for sheet in results.worksheets:
            formulas = _formula_places(sources[sheet.title]) if sources else set()
            rows = [
                [_text(cell, (y, x) in formulas, zero_is_unknown) for x, cell in enumerate(row)]
                for y, row in enumerate(_rows(sheet))
            ]
            yield _Sheet(sheet.title, sheet.sheet_state != "visible", rows)


def _holds(data: bytes, pattern: re.Pattern[bytes], under: str = "xl/worksheets/") -> bool:
    archive = ZipFile(io.BytesIO(data))
    return any(pattern.search(archive.read(x)) for x in archive.namelist() if x.startswith(under))


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # The size that a file declares is often wrong, and would cut it.
    yield from sheet.iter_rows()


def _formula_places(sheet: Any) -> set[tuple[int, int]]:
    return {
        (y, x)
        for y, row in enumerate(_rows(sheet))
        for x, cell in enumerate(row)
        if cell.data_type == "f"
    }


def _text(cell: Any, is_formula: bool, zero_is_unknown: bool) -> str:
    if is_formula:
        # A formula that gave an empty text has no value either, but is marked as text.
        unsaved = cell.value is None and cell.data_type != "str"
        if unsaved or (zero_is_unknown and cell.value == 0):
            return UNCALCULATED
    if isinstance(cell.value, CellRichText):
        return "".join(map(_seen, cell.value))
    is_number = isinstance(cell.value, int | float)
    return cell_text(cell.value, percent=is_number and is_percentage(cell.number_format or ""))


def _seen(run: str | TextBlock) -> str:
    if isinstance(run, str):
        return run
    if run.font.strike:
        return ""
    return run.text.translate(SUPERSCRIPTS) if run.font.vertAlign == "superscript" else run.text
