"""The words beside a value that may be its label."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.document import Line
from dabhand_kit.reading.numbers import numbers_in, sole_number

LONGEST = 60

_CLAUSE = re.compile(r"\s?[;|•·]\s|\t|\s{3,}|,\s(?=[^\W\d][^:;,\d]{0,40}:)")
_MARK = re.compile(r":(?!\d|//)\s*|\s?=\s?|\s[-–—]\s|\s?\.{3,}\s?")
_BULLET = re.compile(r"^[\s•*–-]+")
_RATE = re.compile(r"\s*\(?(?:\bat )?\d\d?(?:[.,]\d+)? ?%\)?$")
_MOST_WORDS, _LONGEST_LINE = 8, 1000


@dataclass(frozen=True)
class Labelled:
    cell: int
    start: int
    end: int
    labels: tuple[str, ...]
    """The likeliest first."""


def labelled_in(lines: Sequence[Line], number: int) -> Iterator[Labelled]:
    line = lines[number]
    for cell, text in enumerate(line.cells or (line.text,)):
        if not text.strip() or len(text) > _LONGEST_LINE:
            continue
        stated = [*_stated(text, cell)]
        around = (
            () if any(":" in text[: one.start] for one in stated) else _around(lines, number, cell)
        )
        if around and not text.rstrip().endswith(":"):
            yield Labelled(cell, 0, len(text), around)
        yield from stated


def _stated(text: str, cell: int) -> Iterator[Labelled]:
    """As in "Sales: 12" and "Week ending 8 November"."""
    edges = [0, *(at for mark in _CLAUSE.finditer(text) for at in mark.span()), len(text)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        clause = text[start:end]
        marks = sorted(_MARK.finditer(clause), key=lambda mark: ":" not in mark[0])
        cuts = [mark.span() for mark in marks[:1]]
        firsts = [one.start for one in dates_in(clause)[:1]] or [
            one.start for one in numbers_in(clause) if one.end == len(clause)
        ]
        if not cuts or ":" not in marks[0][0]:
            cuts = [(at, at) for at in firsts] + cuts
        for before, after in cuts:
            parts = _MARK.split(clause[:before].rstrip(" -–—"))
            if (labels := _fit([parts[-1]])) and clause[after:].strip():
                yield Labelled(cell, start + after, end, labels)


def _around(lines: Sequence[Line], number: int, cell: int) -> tuple[str, ...]:
    line = lines[number]
    above = lines[number - 1] if number else None
    if not line.cells:
        is_alone = above and not above.cells and ":" not in above.text.rstrip(" :")
        is_a_value = sole_number(line.text) or [d for d in dates_in(line.text) if not d.start]
        return (
            _fit([above.text]) if above and is_alone and (is_a_value or ":" in above.text) else ()
        )
    left = [text for text in line.cells[:cell] if text.strip() and not sole_number(text)][-1:]
    top = next(one for one in lines if one.table == line.table)
    over = [row.cells[cell] for row in (above, top) if row and _is_over(row, line, cell)]
    # Along a row of values, the labels are above. Otherwise they are to the left.
    is_a_total = bool(left) and left[0].casefold().rstrip(": ") in ("total", "totals", "all")
    return _fit([*over[::-1], *left] if is_a_total and len(line.cells) > 2 else [*left, *over])


def _is_over(row: Line, line: Line, cell: int) -> bool:
    return row is not line and row.table == line.table and cell < len(row.cells)


def _fit(texts: Sequence[str]) -> tuple[str, ...]:
    bare = (_RATE.sub("", _BULLET.sub("", " ".join(text.split())).rstrip(" :=,")) for text in texts)
    return tuple(
        dict.fromkeys(
            text
            for text in bare
            if len(text) <= LONGEST
            and len(text.split()) <= _MOST_WORDS
            and re.search(r"[^\W\d]", text)
            and not (dates_in(text) or sole_number(text))
        )
    )
