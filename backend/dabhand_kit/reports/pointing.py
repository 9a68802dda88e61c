"""A sample's lines, with everything in them that can be pointed at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dabhand_kit.reading.document import Document, Line
from dabhand_kit.reading.numbers import sole_number
from dabhand_kit.reading.rules.labels import words
from dabhand_kit.reading.rules.values import looks_like_value
from dabhand_kit.records.columns import headings_of
from dabhand_kit.records.finding import Table
from dabhand_kit.reports.labels import labelled_in
from dabhand_kit.reports.offers import Trials, of_column
from dabhand_kit.reports.sample import Sample, SampleCell, SampleLine, SampleOffer, SampleSpot

_MOST_LINES, _MOST_ROWS, _MOST_CELLS, _MOST_TRIALS, _LONGEST_TEXT = 400, 8, 60, 300, 1000
_OF_A_FORM = frozenset(
    words("metric measure kpi indicator figure field value kennzahl indicateur indicador wert")
)


@dataclass(frozen=True)
class _Grid:
    header: int
    rows: range
    columns: dict[int, SampleOffer]
    is_a_list: bool
    """Of like things, and not a form of labels and their values."""


def sample_of(document: Document, tables: Sequence[Table]) -> Sample:
    lines = document.lines
    grids = [grid for table in tables for grid in _grids(lines, table)]
    of_line = {number: grid for grid in grids for number in (grid.header, *grid.rows)}
    hidden = {number for grid in grids if grid.is_a_list for number in grid.rows[_MOST_ROWS:]}
    numbers = [number for number in range(len(lines)) if number not in hidden]
    shown = Document(document.format, tuple(lines[n] for n in numbers[:_MOST_LINES]), document.name)
    trials, offers, suggested, drawn = Trials(shown), dict[SampleOffer, int](), dict[str, int](), []
    for at, number in enumerate(numbers[:_MOST_LINES]):
        line, grid, cells = lines[number], of_line.get(number), []
        is_listed = bool(grid and grid.is_a_list)
        own = {} if is_listed and len(line.cells) > 2 else _labelled(shown, at, trials)
        for cell, text in enumerate((line.cells or (line.text,))[:_MOST_CELLS]):
            spots = {span: [offer] for span, offer in own.get(cell, {}).items()}
            if grid and text and (column := grid.columns.get(cell)):
                whole = spots.pop((0, len(text)), [])
                if is_listed or whole or (number == grid.header and not spots):
                    spots = {(0, len(text)): [column, *whole] if is_listed else [*whole, column]}
            made = tuple(
                SampleSpot(*span, tuple(offers.setdefault(one, len(offers)) for one in each))
                for span, each in sorted(spots.items())
            )
            for first, *_ in spots.values():
                if is_listed or not first.value.is_column:
                    suggested.setdefault(first.value.id, offers[first])
            cells.append(SampleCell(text[:_LONGEST_TEXT], made))
        is_last = grid and grid.is_a_list and number in grid.rows[_MOST_ROWS - 1 : _MOST_ROWS]
        skipped = len(grid.rows[_MOST_ROWS:]) if grid and is_last else 0
        is_heading = line.heading or bool(grid and is_listed and number == grid.header)
        drawn.append(SampleLine(line.table, is_heading, tuple(cells), skipped))
    return Sample(drawn, [*offers], [*suggested.values()], len(numbers) > _MOST_LINES)


def _labelled(
    document: Document, at: int, trials: Trials
) -> dict[int, dict[tuple[int, int], SampleOffer]]:
    """By cell and span. Of two that overlap, the first that the rules can read stands."""
    line, found = document.lines[at], dict[int, dict[tuple[int, int], SampleOffer]]()
    for one in labelled_in(document.lines, at):
        text, spans = (line.cells or (line.text,))[one.cell], found.setdefault(one.cell, {})
        if len(trials) > _MOST_TRIALS or any(one.start < b and a < one.end for a, b in spans):
            continue
        if offer := trials.offer(one.labels, text[one.start : one.end], line.locator):
            spans[one.start, one.end] = offer
    return found


def _grids(lines: Sequence[Line], table: Table) -> Iterator[_Grid]:
    """Wherever the table's headings stand among the lines."""
    if table.header_row is None or not table.rows or len(table.header) < 2:
        return
    headings, is_a_list = headings_of(table), _is_a_list(table)
    columns = {
        " ".join(written.split()): of_column(name, headings, [row[at] for row in table.rows])
        for at, (written, name) in enumerate(
            zip(table.header[:_MOST_CELLS], headings, strict=False)
        )
        if any(row[at] for row in table.rows)
    }
    known = {" ".join(one.split()) for one in table.header}
    for number, line in enumerate(lines):
        cells = [" ".join(cell.split()) for cell in line.cells]
        if len(filled := [*filter(None, cells)]) > 1 and known.issuperset(filled):
            later = range(number + 1, min(number + 1 + len(table.rows), len(lines)))
            end = next((n for n in later if lines[n].table != line.table), later.stop)
            offers = {at: columns[cell] for at, cell in enumerate(cells) if cell in columns}
            yield _Grid(number, range(number + 1, end), offers, is_a_list)


def _is_a_list(table: Table) -> bool:
    first, header = [row[0] for row in table.rows], table.header
    if any(cell.endswith(":") for cell in (*header, *first)) or any(map(looks_like_value, header)):
        return False
    if len({*first}) < len(first) or all(map(looks_like_value, first)):
        return True
    if header[0].startswith("Column ") or any({*words(one)} <= _OF_A_FORM for one in header[:1]):
        return False
    columns = [[cell for row in table.rows if (cell := row[at])] for at in range(1, len(header))]
    numbered = [sum(bool(sole_number(cell)) for cell in column) for column in columns]
    is_even = all(n == 0 or 2 * n > len(c) for n, c in zip(numbered, columns, strict=True))
    if len(header) == 2:
        # "Store | Leeds" heads a form as well as "Region | Sales" heads a list.
        is_of_amounts = bool({"amount", "hour", "cost", "sale", "total"} & {*words(header[1])})
        return is_of_amounts or len(first) > 20
    return (is_even and any(numbered) and len(first) > 1) or len(first) > 5
