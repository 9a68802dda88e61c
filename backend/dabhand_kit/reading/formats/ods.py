"""OpenDocument spreadsheets."""

import io
import re
from zipfile import ZipFile

from dabhand_kit.reading.formats import workbook
from dabhand_kit.reading.formats.lines import Lines
from dabhand_kit.reading.formats.sheets import ERROR, UNCALCULATED, cell_text

_CELL = re.compile(rb"<table:table-cell\s[^<>]*?(?=/?>)")
_VALUE = re.compile(rb'\s(?:office|calcext):(?:value|string-value|value-type)="[^"]*"')


def read(data: bytes, lines: Lines) -> None:
    """calamine shows a failed or uncalculated formula as a blank, so those become text first."""
    archive, copy = ZipFile(io.BytesIO(data)), io.BytesIO()
    with ZipFile(copy, "w") as rewritten:
        for name in archive.namelist():
            part = archive.read(name)
            rewritten.writestr(name, _CELL.sub(_told, part) if name == "content.xml" else part)
    workbook.read(copy.getvalue(), lines)


def _told(cell: re.Match[bytes]) -> bytes:
    tag = cell[0]
    if b'value-type="error"' in tag:
        text = ERROR
    elif b"table:formula=" in tag and not _VALUE.search(tag) and not _shows_text(cell):
        text = UNCALCULATED
    elif b'"percentage"' in tag and (share := re.search(rb'office:value="([^"]+)"', tag)):
        text = cell_text(float(share[1]), percent=True)
    else:
        return tag
    told = f' office:value-type="string" office:string-value="{text}"'
    return _VALUE.sub(b"", tag) + told.encode()


def _shows_text(cell: re.Match[bytes]) -> bool:
    """A formula that gave an empty text has no value either, but has a paragraph."""
    return cell.string.startswith(b"><text:p", cell.end())
