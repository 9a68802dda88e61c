"""How a Word 97 file says what its characters and paragraphs look like."""

import struct
from bisect import bisect_right
from collections.abc import Iterator

Properties = dict[int, bytes]
"""Operands by their modifier's code (Sprm)."""

STYLE = 0x4600
CELL_EDGES = 0xD608

_PAGE = 512
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, None, 3)
_KEPT_ELSEWHERE = (0x6646, 0x646B)


def properties_in(group: bytes) -> Properties:
    found, at = {}, 0
    while at + 2 < len(group):
        (code,) = struct.unpack_from("<H", group, at)
        at += 2
        if code == CELL_EDGES:
            size, at = int.from_bytes(group[at : at + 2], "little") - 1, at + 2
        elif (fixed := _OPERAND_SIZES[code >> 13]) is None:
            size, at = group[at], at + 1
        else:
            size = fixed
        found[code], at = group[at : at + size], at + max(size, 0)
    return found


def number(properties: Properties, code: int, default: int = 0) -> int:
    return int.from_bytes(properties[code], "little") if code in properties else default


def plex(data: bytes, size: int) -> Iterator[tuple[int, int, bytes]]:
    """A list of ranges, each with `size` bytes that describe it (Plc)."""
    count = max(len(data) - 4, 0) // (4 + size)
    for n in range(count):
        start, end = struct.unpack_from("<II", data, 4 * n)
        yield start, end, data[(at := 4 * (count + 1) + size * n) : at + size]


class Runs:
    """Properties by place in the file, from pages of them (ChpxFkp or PapxFkp)."""

    def __init__(self, document: bytes, pages: bytes, extra: bytes, *, of_paragraphs: bool) -> None:
        self._runs: list[tuple[int, Properties]] = []
        size = 13 if of_paragraphs else 1
        for _, _, entry in plex(pages, 4):
            at = (int.from_bytes(entry, "little") & 0x3FFFFF) * _PAGE
            page = document[at : at + _PAGE]
            for _, end, found in plex(page[: 4 + page[_PAGE - 1] * (4 + size)], size):
                stored = page[found[0] * 2 :] if found[0] else b"\0\0"
                own = _of_paragraph(stored, extra) if of_paragraphs else _of_characters(stored)
                self._runs.append((end, own))

    def at(self, place: int) -> tuple[int, Properties]:
        """Where the run ends, and its properties."""
        index = bisect_right(self._runs, place, key=lambda run: run[0])
        return self._runs[index] if index < len(self._runs) else (1 << 32, {})


def _of_characters(stored: bytes) -> Properties:
    return properties_in(stored[1 : 1 + stored[0]])


def _of_paragraph(stored: bytes, extra: bytes) -> Properties:
    group = stored[1 : stored[0] * 2] if stored[0] else stored[2 : 2 + stored[1] * 2]
    found = {STYLE: group[:2]} | properties_in(group[2:])
    # A wide table's row does not fit in a page.
    for code in _KEPT_ELSEWHERE:
        if code in found:
            at = number(found, code) + 2
            found |= properties_in(extra[at : at + int.from_bytes(extra[at - 2 : at], "little")])
    return found
