"""The workbooks that are not .xlsx, which calamine reads."""

import io

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from dabhand_kit.reading.formats import refusals
from dabhand_kit.reading.formats.lines import Lines
from dabhand_kit.reading.formats.sheets import add_sheet, cell_text

Notes = dict[tuple[int, int, int], str]
"""By sheet, row and column, from 0: "%" for a percentage, or the text that a cell is to show."""


def read(data: bytes, lines: Lines, notes: Notes | None = None) -> None:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise refusals.locked() from None
    notes = notes or {}
    for index, sheet in enumerate(book.sheets_metadata):
        if sheet.typ == SheetTypeEnum.WorkSheet:
            values = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            rows = (
                [_text(value, notes.get((index, y, x))) for x, value in enumerate(row)]
                for y, row in enumerate(values)
            )
            add_sheet(lines, sheet.name, rows, hidden=sheet.visible != SheetVisibleEnum.Visible)


def _text(value: object, note: str | None) -> str:
    return note if note and note != "%" else cell_text(value, percent=note == "%")
