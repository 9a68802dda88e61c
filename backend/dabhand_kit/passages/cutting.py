"""Cutting a document's lines into passages, each short enough to be about one thing."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from dabhand_kit.reading.document import Line

_ENOUGH, _MOST = 250, 700
"""In characters. Once it has enough, a passage ends with the next sentence or row."""
_MOST_CONTEXT = 300
_END = r"""(?:[.!?]["'”’)]?(?=\s|$)|[。！？।])"""
_SENTENCE = re.compile(rf".+?(?:{_END}|$)")
_ENDS_A_SENTENCE = re.compile(rf"{_END}$")
_PART = re.compile(r"(?:(?:attachment|file) [^,]+,? ?)*(?:(?:page|slide) \d+(?:, notes)?)?")


@dataclass(frozen=True)
class Passage:
    place: str
    """Its first line's locator."""
    text: str
    context: str
    """The heading and the column names that it stands under, where it does not hold them."""


def cut(lines: Iterable[Line]) -> Iterator[Passage]:
    heading: Line | None = None
    headers: dict[int | None, Line] = {}
    for group in _groups(piece for line in lines for piece in _pieces(line)):
        first = group[0]
        above = () if first.heading else (heading, headers.get(first.table))
        context = "\n".join(line.text[:_MOST_CONTEXT] for line in above if line)
        yield Passage(first.locator, "\n".join(line.text for line in group), context)
        for line in group:
            if line.heading:
                heading = line
            elif len(line.cells) > 1:
                headers.setdefault(line.table, line)


def _groups(lines: Iterable[Line]) -> Iterator[list[Line]]:
    group: list[Line] = []
    size = 0
    for line in lines:
        if group and _parts(group[-1], line, size):
            yield group
            group, size = [], 0
        group.append(line)
        size += len(line.text) + 1
    if group:
        yield group


def _parts(last: Line, line: Line, size: int) -> bool:
    """Whether a passage of this size ends between these two."""
    if size + len(line.text) > _MOST or _part(last) != _part(line):
        return True
    if last.heading:
        return False
    is_a_pause = bool(line.after_gap or line.cells or _ENDS_A_SENTENCE.search(last.text[-3:]))
    return line.heading or (size >= _ENOUGH and is_a_pause)


def _part(line: Line) -> str:
    """A citation names one page, slide, attachment or file of a zip."""
    found = _PART.match(line.locator)
    return found[0].rstrip(", ") if found else ""


def _pieces(line: Line) -> Iterator[Line]:
    if len(line.text) <= _MOST:
        yield line
        return
    for sentence in _SENTENCE.findall(line.text):
        for text in textwrap.wrap(sentence.strip(), _MOST, break_on_hyphens=False):
            yield replace(line, text=text, after_gap=False)
