"""Which repeat of a quote a locator means, and where in the quote its value stands.

A browser lays a file out in its own way, so it is told the words round the quote, not its line.
"""

import io
import re
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from dabhand_kit.job import INPUT, job
from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.document import CELL_SEPARATOR, Line
from dabhand_kit.reading.formats.read import read_document
from dabhand_kit.reading.numbers import numbers_in
from dabhand_kit.reading.quotes import folded, spans_of

_REACH = 600
_LEAF = re.compile(r"(page|slide) (\d+)")


@job
def pin(name: str, passage: str, place: str, value: str, cell: int | None) -> dict[str, Any] | None:
    return pin_of(INPUT.read_bytes(), name, passage, place, value, cell)


def pin_of(
    data: bytes, name: str, quote: str, place: str, value: str = "", cell: int | None = None
) -> dict[str, Any] | None:
    lines, place = _lines_round(data, name, place)
    opening = quote.partition("\n")[0]
    cited = [n for n, line in enumerate(lines) if line.locator == place and opening in line.text]
    if not cited:
        return None
    # A slide's lines all have one locator, and a rule quotes a line whole.
    index = next((n for n in cited if lines[n].text == opening), cited[0])
    line = lines[index]
    in_cell = _span_of_cell(line, cell)
    start = line.text.find(opening, in_cell[0] if in_cell else 0)
    start = line.text.find(opening) if start < 0 else start
    before = "".join(f"{earlier.text}\n" for earlier in lines[:index]) + line.text[:start]
    after = "\n".join(later.text for later in lines[index:])[start + len(quote) :]
    spans = [
        (first, last)
        for first, last in _spans_of_value(quote, value)
        if not in_cell or in_cell[0] <= start + first < in_cell[1]
    ]
    # Where the value stands twice and nothing says which was read, neither is pointed at.
    first, last = spans[0] if len(spans) == 1 else (0, 0)
    return {
        "before": before[-_REACH:],
        "after": after[:_REACH],
        "nth": folded(before).count(folded(quote)),
        "lead": quote[:first],
        "written": quote[first:last],
        "box": line.box,
    }


def _lines_round(data: bytes, name: str, place: str) -> tuple[Sequence[Line], str]:
    """Those that a preview draws together: a page, a slide or the whole. And the place in them."""
    if not (leaf := _LEAF.match(place)):
        return read_document(data, name).lines, place
    if leaf[1] == "page" and b"%PDF-" in data[:1024]:
        alone = read_document(_page_alone(data, int(leaf[2])), name)
        return alone.lines, f"page 1{place[leaf.end() :]}"
    lines = read_document(data, name).lines
    return [line for line in lines if line.locator.partition(",")[0] == leaf[0]], place


def _page_alone(data: bytes, number: int) -> bytes:
    """Reading every page of a long PDF or a scan would keep a person waiting."""
    from pypdfium2 import PdfDocument

    whole, alone = PdfDocument(data), PdfDocument.new()  # type: ignore[no-untyped-call]
    alone.import_pages(whole, [number - 1])
    content = io.BytesIO()
    alone.save(content)
    return content.getvalue()


def _span_of_cell(line: Line, cell: int | None) -> tuple[int, int] | None:
    if cell is None or cell >= len(line.cells):
        return None
    start = sum(len(text) + len(CELL_SEPARATOR) for text in line.cells[:cell])
    return start, start + len(line.cells[cell])


def _spans_of_value(quote: str, value: str) -> Iterator[tuple[int, int]]:
    dates = dates_in(quote)
    if re.fullmatch(r"-?\d+(\.\d+)?", value):
        for number in numbers_in(quote):
            is_dated = any(day.last.year and day.start <= number.start < day.end for day in dates)
            if not is_dated and abs(Decimal(value)) in map(abs, number.readings.values()):
                yield number.start, number.end
    elif re.fullmatch(r"\d{4}-\d\d-\d\d", value):
        wanted = date.fromisoformat(value)
        for day in dates:
            if any(
                {end.day, end.month} == {wanted.day, wanted.month} for end in (day.first, day.last)
            ):
                yield day.start, day.end
    elif value:
        yield from spans_of(value, quote)
