"""A Word 97 file's text, in runs that each have one look."""

import struct
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from dabhand_kit.reading.formats import refusals
from dabhand_kit.reading.formats.compound import CompoundFile
from dabhand_kit.reading.formats.doc.properties import Properties, Runs, plex, properties_in

PARTS = ("body", "footnote", "margins", "macros", "comments", "endnote", "boxes", "margin boxes")

_WORD_97 = 0xC0
_ENCRYPTED, _SECOND_TABLE = 0x100, 0x200
_ONE_BYTE_EACH = 1 << 30
_STYLES, _MARGINS, _CHARACTERS, _PARAGRAPHS, _PIECES = 1, 11, 12, 13, 33
_SHORT_CODES = {0x18: 0x2416, 0x19: 0x2417, 0x41: 0x0800, 0x57: 0x0837, 0x5C: 0x083C, 0x68: 0x2A48}
"""Those that matter here, of the modifiers that a fast save puts on a piece (Prm0)."""


class Run(NamedTuple):
    text: str
    look: Properties
    paragraph: Properties
    """True of the paragraph only where the run holds its last character."""


class WordFile:
    def __init__(self, data: bytes) -> None:
        storage = CompoundFile(data)
        self._document = storage.read("WordDocument")
        version, flags = struct.unpack_from("<H6xH", self._document, 2)
        if flags & _ENCRYPTED:
            raise refusals.locked()
        if version < _WORD_97:
            raise refusals.not_read_yet("a file from Word 95 or before")
        self._table = storage.read("1Table" if flags & _SECOND_TABLE else "0Table")
        extra = storage.read("Data")
        self._looks = Runs(self._document, self._part(_CHARACTERS), extra, of_paragraphs=False)
        self._paragraphs = Runs(self._document, self._part(_PARAGRAPHS), extra, of_paragraphs=True)
        ends = accumulate(struct.unpack_from("<8I", self._document, 0x4C), initial=0)
        self.parts = {name: range(*span) for name, span in zip(PARTS, pairwise(ends), strict=True)}

    def runs(self, part: range) -> Iterator[Run]:
        for start, end, place, width, changed in self._pieces():
            at = place + (max(start, part.start) - start) * width
            last = place + (min(end, part.stop) - start) * width
            if at < last > len(self._document):
                raise refusals.damaged()
            while at < last:
                look_end, look = self._looks.at(at)
                paragraph_end, paragraph = self._paragraphs.at(at)
                raw = self._document[at : (at := min(look_end, paragraph_end, last))]
                text = raw.decode("cp1252" if width == 1 else "utf-16-le", errors="replace")
                yield Run(text, look | changed, paragraph | changed)

    def margins(self) -> Iterator[tuple[bool, range]]:
        """Whether each is a header or a footer, and where. The first six only set notes apart."""
        first = self.parts["margins"].start
        for n, (start, end, _) in enumerate([*plex(self._part(_MARGINS), 0)][6:-1]):
            yield n % 6 in (0, 1, 4), range(first + start, first + end)

    def style_kinds(self) -> list[int]:
        """Which built-in style each is (sti), since their names differ by language."""
        sheet, kinds = self._part(_STYLES), []
        header, count = struct.unpack_from("<HH", sheet)
        at = 2 + header
        for _ in range(count):
            size = int.from_bytes(sheet[at : at + 2], "little")
            kinds.append(int.from_bytes(sheet[at + 2 : at + 4], "little") & 0xFFF if size else 0)
            at += 2 + size + size % 2
        return kinds

    def _pieces(self) -> Iterator[tuple[int, int, int, int, Properties]]:
        rest, changes = self._part(_PIECES), []
        while rest[0] == 1:
            end = 3 + int.from_bytes(rest[1:3], "little")
            changes.append(properties_in(rest[3:end]))
            rest = rest[end:]
        for start, end, entry in plex(rest[5 : 5 + int.from_bytes(rest[1:5], "little")], 8):
            place, change = struct.unpack_from("<IH", entry, 2)
            short = {_SHORT_CODES.get(change >> 1 & 0x7F, 0): bytes([change >> 8])}
            changed = changes[change >> 1] if change & 1 else short
            if place & _ONE_BYTE_EACH:
                yield start, end, (place - _ONE_BYTE_EACH) // 2, 1, changed
            else:
                yield start, end, place, 2, changed

    def _part(self, index: int) -> bytes:
        place, size = struct.unpack_from("<II", self._document, 0x9A + 8 * index)
        return self._table[place : place + size]
