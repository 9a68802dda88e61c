"""Excel workbooks. openpyxl is slower than calamine, but sees formulas, errors and formats."""

import io
import re
import warnings
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from dabhand_kit.reading.formats.lines import Lines
from dabhand_kit.reading.formats.sheets import UNCALCULATED, add_sheet, cell_text

_FORMULA = re.compile(rb"<(?:\w{1,9}:)?f[ >/]")
_NEVER_CALCULATED = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_LITERALS = re.compile(r'"[^"]*"|\\.')


def read(data: bytes, lines: Lines) -> None:
    archive = ZipFile(io.BytesIO(data))
    parts = (name for name in archive.namelist() if name.startswith("xl/worksheets/"))
    has_formulas = any(_FORMULA.search(archive.read(name)) for name in parts)
    # Libraries that cannot calculate save 0 as every result, and ask Excel to do it on opening.
    zero_is_unknown = bool(_NEVER_CALCULATED.search(archive.read("xl/workbook.xml")))
    with warnings.catch_warnings(action="ignore"):
        results = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sources = load_workbook(io.BytesIO(data), read_only=True) if has_formulas else None
        for sheet in results.worksheets:
            formulas = _formula_places(sources[sheet.title]) if sources else set()
            rows = (
                [_text(cell, (y, x) in formulas, zero_is_unknown) for x, cell in enumerate(row)]
                for y, row in enumerate(_rows(sheet))
            )
            add_sheet(lines, sheet.title, rows, hidden=sheet.sheet_state != "visible")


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
    is_number = isinstance(cell.value, int | float)
    percent = is_number and "%" in _LITERALS.sub("", cell.number_format or "")
    return cell_text(cell.value, percent=percent)
