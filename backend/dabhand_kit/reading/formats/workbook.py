"""The workbooks that are not .xlsx: OpenDocument, and Excel's binary formats."""

import io
import re
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from dabhand_kit.reading.formats import refusals
from dabhand_kit.reading.formats.lines import Lines
from dabhand_kit.reading.formats.sheets import UNCALCULATED, add_sheet, cell_text

_ODS_CELL = re.compile(rb"<table:table-cell\s[^<>]*?(?=/?>)")
_ODS_VALUE = re.compile(rb'\s(?:office|calcext):(?:value|string-value|value-type)="[^"]*"')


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


def read_ods(archive: ZipFile, lines: Lines) -> None:
    """calamine shows a failed or uncalculated formula as a blank, so those become text first."""
    copy = io.BytesIO()
    with ZipFile(copy, "w") as rewritten:
        for name in archive.namelist():
            part = archive.read(name)
            rewritten.writestr(name, _ODS_CELL.sub(_told, part) if name == "content.xml" else part)
    read(copy.getvalue(), lines)


def _told(cell: re.Match[bytes]) -> bytes:
    tag = cell[0]
    if b'value-type="error"' in tag:
        text = "#ERROR!"
    elif b"table:formula=" in tag and not _ODS_VALUE.search(tag) and not _shows_text(cell):
        text = UNCALCULATED
    elif b'"percentage"' in tag and (share := re.search(rb'office:value="([^"]+)"', tag)):
        text = cell_text(float(share[1]), percent=True)
    else:
        return tag
    told = f' office:value-type="string" office:string-value="{text}"'
    return _ODS_VALUE.sub(b"", tag) + told.encode()


def _shows_text(cell: re.Match[bytes]) -> bool:
    """A formula that gave an empty text has no value either, but has a paragraph."""
    return cell.string.startswith(b"><text:p", cell.end())
