"""Writing a page's instructions again, with some glyphs moved and some replaced."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from pypdf import PageObject, PdfWriter
from pypdf.generic import (
    ArrayObject,
    ByteStringObject,
    ContentStream,
    DictionaryObject,
    FloatObject,
    NameObject,
)

from dabhand_kit.handing.pdf.glyphs import Glyph, Show
from dabhand_kit.handing.pdf.resetting import Move
from dabhand_kit.handing.pdf.typefaces import Sort

Operation = tuple[Any, bytes]

_SHOWING = (b"Tj", b"TJ", b"'", b'"')


class Streams:
    def __init__(self, pdf: PdfWriter) -> None:
        self._pdf = pdf
        self._done: set[int] = set()
        """The drawings that were written again. One may be on many pages."""

    def rewrite(self, page: PageObject, moves: Mapping[Glyph, Move]) -> None:
        shows: defaultdict[tuple[str, ...], dict[int, Show]] = defaultdict(dict)
        for glyph in moves:
            shows[glyph.show.forms][glyph.show.number] = glyph.show
        for forms, changed in shows.items():
            holder: Any = page
            resources = holder["/Resources"]
            for name in forms:
                holder = resources["/XObject"][f"/{name}"]
                resources = holder.get("/Resources", resources).get_object()
            if id(holder) in self._done:
                continue
            self._done.add(id(holder))
            stream = ContentStream(holder if forms else page["/Contents"], self._pdf)
            stream.operations = [*self._operations(stream, changed, moves, resources["/Font"])]
            if forms:
                for key in ("/Filter", "/DecodeParms"):
                    holder.pop(key, None)
                holder.decoded_self, holder._data = None, stream.get_data()
            else:
                page.replace_contents(stream)
                page.compress_content_streams()

    def _operations(
        self,
        stream: ContentStream,
        changed: Mapping[int, Show],
        moves: Mapping[Glyph, Move],
        fonts: DictionaryObject,
    ) -> Iterator[Operation]:
        numbers = count()
        for operands, operator in stream.operations:
            if operator not in _SHOWING or not (show := changed.get(next(numbers))):
                yield operands, operator
                continue
            if operator == b'"':
                yield from ((operands[:1], b"Tw"), (operands[1:2], b"Tc"))
            if operator in (b"'", b'"'):
                yield [], b"T*"
            yield from self._shown(show, moves, fonts)

    def _shown(
        self, show: Show, moves: Mapping[Glyph, Move], fonts: DictionaryObject
    ) -> Iterator[Operation]:
        """It ends where it did and in its own font, so nothing that follows is disturbed."""
        current, pen = f"/{show.font_key}", 0.0
        items: list[Any] = []
        for place, sort in (*_placed(show, moves), (show.length, Sort(b"", 0))):
            key = self._key(sort.font, fonts) if sort.font else f"/{show.font_key}"
            if key != current:
                yield [ArrayObject(items)], b"TJ"
                yield [NameObject(key), FloatObject(show.font_size)], b"Tf"
                current, items = key, []
            if back := round((pen - place) * 1000 / show.font_size / show.stretch, 2):
                items.append(FloatObject(back))
            before = items.pop() if items and isinstance(items[-1], bytes) else b""
            items.append(ByteStringObject(before + sort.code))
            pen = place + show.advance(sort.width, sort.code)
        yield [ArrayObject(items)], b"TJ"

    def _key(self, font: Any, fonts: DictionaryObject) -> str:
        own = font.clone(self._pdf).indirect_reference
        key = NameObject(f"/Dabhand{own.idnum}")
        fonts[key] = own
        return key


def _placed(show: Show, moves: Mapping[Glyph, Move]) -> Iterator[tuple[float, Sort]]:
    for glyph in show.glyphs:
        move = moves.get(glyph, Move(0, None))
        place = glyph.offset + move.by / show.scale
        for sort in [Sort(glyph.code, glyph.width)] if move.sorts is None else move.sorts:
            yield place, sort
            place += show.advance(sort.width, sort.code)
