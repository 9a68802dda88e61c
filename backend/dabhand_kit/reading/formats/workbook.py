"""The workbooks that are not .xlsx, which calamine reads."""

import io

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from dabhand_kit.reading.formats import refusals
from dabhand_kit.reading.formats.lines import Lines
from dabhand_kit.reading.formats.sheets import add_sheet, cell_text


def read(data: bytes, lines: Lines) -> None:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise refusals.locked() from None
    for sheet in book.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet:
            values = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            rows = (map(cell_text, row) for row in values)
            add_sheet(lines, sheet.name, rows, hidden=sheet.visible != SheetVisibleEnum.Visible)
