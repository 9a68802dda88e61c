"""Cutting a document into pieces that a model can take, each of which makes sense alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from dabhand_kit.reading.document import Document, Line

SMALLEST = 1500
"""In bytes, as all sizes here are."""

_LONGEST_STRETCH = 300
_STRETCH = re.compile(
    rf"(?s).{{1,{_LONGEST_STRETCH}}}$|.{{99,{_LONGEST_STRETCH}}}[.!?;。] "
    rf"|.{{99,{_LONGEST_STRETCH}}}(?<!\d) |.{{1,{_LONGEST_STRETCH}}}"
)
_TITLE_LINES = 3


@dataclass(frozen=True)
class Piece:
    text: str
    end: int
    """Where the next one starts."""
    is_whole: bool


@dataclass(frozen=True)
class _Stretch:
    """A line, or some sentences of a long one."""

    number: int
    line: Line
    text: str
    is_first: bool

    @property
    def size(self) -> int:
        return len(self.text.encode()) + 10


class Pieces:
    def __init__(self, document: Document) -> None:
        self._stretches = [
            _Stretch(number, line, found[0], not found.start())
            for number, line in enumerate(document.lines)
            for found in _STRETCH.finditer(line.text)
        ]
        self.end = len(self._stretches)
        self.size = sum(stretch.size for stretch in self._stretches)

    def at(self, start: int, most: int) -> Piece:
        carried = self._carried(start, most // 3)
        room = most - sum(self._stretches[at].size for at in carried)
        end = start
        while end < self.end and (room := room - self._stretches[end].size) >= 0:
            end += 1
        if end < self.end:
            choices = range(start + (end - start) // 2 + 1, max(end, start + 1) + 1)
            end = max(choices, key=lambda at: (self._as_a_break(at), at))
        text = "".join(self._written([*carried, *range(start, end)])).strip()
        return Piece(text, end, is_whole=(start, end) == (0, self.end))

    def _as_a_break(self, at: int) -> int:
        """How good a place it is to begin a piece."""
        if at == self.end or not self._stretches[at].is_first:
            return 0
        before, line = self._stretches[at - 1].line, self._stretches[at].line
        if before.heading or before.text.endswith(":"):
            return 1
        if line.heading:
            return 5
        if line.table is not None and line.table == before.table:
            return 2
        return 4 if line.after_gap or line.table != before.table else 3

    def _carried(self, start: int, room: int) -> list[int]:
        """From before `start`: its table's header, its heading, the title, and the last words."""
        earlier, table = self._stretches[:start], self._stretches[start].line.table
        rows = [
            at
            for at, one in enumerate(earlier)
            if table is not None and one.line.table == table and len(one.line.cells) > 1
        ]
        wanted = [
            *(at for at in rows if earlier[at].number == earlier[rows[0]].number),
            *[at for at, one in enumerate(earlier) if one.line.heading][-1:],
            *range(min(start, _TITLE_LINES)),
            *([start - 1] if start and table is None and self._as_a_break(start) < 4 else []),
        ]
        return sorted(at for at in dict.fromkeys(wanted) if (room := room - earlier[at].size) >= 0)

    def _written(self, chosen: list[int]) -> Iterator[str]:
        following = 0
        for at in chosen:
            stretch = self._stretches[at]
            if at != following:
                yield "\n[…]"
            if at != following or stretch.is_first:
                yield f"\n[{stretch.number}] "
            yield stretch.text
            following = at + 1
        if following < self.end:
            yield "\n[…]"
