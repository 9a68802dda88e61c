"""Excel 97 workbooks. calamine reads their values, but not what is looked up here."""

import struct
from collections.abc import Iterator

from dabhand_kit.reading.formats import refusals, workbook
from dabhand_kit.reading.formats.compound import CompoundFile
from dabhand_kit.reading.formats.lines import Lines
from dabhand_kit.reading.formats.sheets import ERROR, UNCALCULATED, is_percentage

_SHEET, _FORMAT, _STYLE, _PASSWORD, _END = 0x85, 0x41E, 0xE0, 0x2F, 0x0A
_FORMULA, _NUMBER, _SHORT_NUMBER, _SHORT_NUMBERS, _TRUTH_OR_ERROR = 0x06, 0x203, 0x27E, 0xBD, 0x205
_BUILT_IN_PERCENTAGES = {9, 10}
_NO_RESULT = (bytes(8), b"\3\0\0\0\0\0\xff\xff")
"""Zero, and an empty text: what libraries that cannot calculate save for every formula."""


def read(data: bytes, lines: Lines) -> None:
    stream = CompoundFile(data).read("Workbook")
    records = [*_records(stream, 0)]
    if any(kind == _PASSWORD for kind, _ in records):
        raise refusals.locked()
    formats = _BUILT_IN_PERCENTAGES | {
        _word(body) for kind, body in records if kind == _FORMAT and is_percentage(_code(body))
    }
    styles = [_word(body[2:]) in formats for kind, body in records if kind == _STYLE]
    starts = (int.from_bytes(body[:4], "little") for kind, body in records if kind == _SHEET)
    sheets = [[*_records(stream, start)] for start in starts]
    results = (body[6:14] for sheet in sheets for kind, body in sheet if kind == _FORMULA)
    is_calculated = any(result not in _NO_RESULT for result in results)
    notes = {
        (index, row, column): note
        for index, sheet in enumerate(sheets)
        for row, column, note in _notes(sheet, styles, is_calculated)
    }
    workbook.read(data, lines, notes)


def _notes(
    records: list[tuple[int, bytes]], styles: list[bool], is_calculated: bool
) -> Iterator[tuple[int, int, str]]:
    for kind, body in records:
        row, column = _word(body), _word(body[2:])
        if kind == _FORMULA and not is_calculated:
            yield row, column, UNCALCULATED
        elif (kind, body[6:7], body[12:14]) == (_FORMULA, b"\2", b"\xff\xff") or (
            kind == _TRUTH_OR_ERROR and body[7]
        ):
            yield row, column, ERROR
        elif kind in (_FORMULA, _NUMBER, _SHORT_NUMBER, _SHORT_NUMBERS):
            places = range(4, len(body) - 2, 6) if kind == _SHORT_NUMBERS else [4]
            used = enumerate((_word(body[at:]) for at in places), column)
            yield from ((row, x, "%") for x, style in used if any(styles[style : style + 1]))


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    """Up to the end of the workbook's own records, or of a sheet's."""
    while at + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, at)
        if kind == _END:
            return
        yield kind, stream[at + 4 : (at := at + 4 + size)]


def _code(record: bytes) -> str:
    return record[5:].decode("utf-16-le" if record[4] & 1 else "latin-1", errors="replace")


def _word(data: bytes) -> int:
    return int.from_bytes(data[:2], "little")
