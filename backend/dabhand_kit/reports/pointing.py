"""A sample's lines, with everything in them that can be pointed at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from dabhand_kit.reading.document import Document, Line
from dabhand_kit.reading.numbers import sole_number
from dabhand_kit.reading.rules.labels import words
from dabhand_kit.reading.rules.latest import undated
from dabhand_kit.reading.rules.values import looks_like_value
from dabhand_kit.records.columns import headings_of
from dabhand_kit.records.finding import Table
from dabhand_kit.reports.labels import OF_A_FORM, labelled_in
from dabhand_kit.reports.offers import Trials, of_column
from dabhand_kit.reports.sample import SampleCell, SampleLine, SampleOffer, SampleSpot, SampleView

_MOST_LINES, _MOST_ROWS, _MOST_CELLS, _MOST_TRIALS, _LONGEST_TEXT = 400, 8, 60, 300, 1000
_MOST_CELLS_OF_A_FORM, _LONGEST_SUGGESTED = 3, 60

_Spots = dict[tuple[int, int], list[SampleOffer]]


@dataclass(frozen=True)
class _Grid:
    header: int
    rows: range
    columns: dict[int, SampleOffer]
    is_a_list: bool
    """Of like things, and not a form of labels and their values."""


def sample_of(document: Document, tables: Sequence[Table]) -> SampleView:
    grids = [grid for table in tables for grid in _grids(document.lines, table)]
    of_line = {number: grid for grid in grids for number in (grid.header, *grid.rows)}
    lists = [grid for grid in grids if grid.is_a_list]
    hidden = {number for grid in lists for number in grid.rows[_MOST_ROWS:]}
    skipped = {n: len(g.rows[_MOST_ROWS:]) for g in lists for n in g.rows[_MOST_ROWS - 1 :][:1]}
    numbers = [number for number in range(len(document.lines)) if number not in hidden]
    page = _Page(replace(document, lines=tuple(document.lines[n] for n in numbers[:_MOST_LINES])))
    lines = []
    for at, number in enumerate(numbers[:_MOST_LINES]):
        line, grid = document.lines[number], of_line.get(number)
        is_header = bool(grid and number == grid.header)
        # A list's own total is no value to add to the sum of its rows.
        is_a_foot = any(grid.rows.stop == number for grid in lists) and bool(line.cells)
        cells = page.cells(at, grid, is_header, suggests=not is_a_foot)
        is_bold = line.heading or (is_header and grid in lists)
        lines.append(SampleLine(line.table, is_bold, cells, skipped.get(number, 0)))
    return SampleView(lines, [*page.offers], [*page.suggested.values()], len(numbers) > _MOST_LINES)


class _Page:
    def __init__(self, document: Document) -> None:
        self._lines = document.lines
        self._trials = Trials(document)
        self.offers: dict[SampleOffer, int] = {}
        self.suggested: dict[str, int] = {}

    def cells(
        self, at: int, grid: _Grid | None, is_header: bool, suggests: bool
    ) -> tuple[SampleCell, ...]:
        line, is_listed = self._lines[at], bool(grid and grid.is_a_list)
        texts = (line.cells or (line.text,))[:_MOST_CELLS]
        is_a_record = is_listed and len(texts) > _MOST_CELLS_OF_A_FORM
        spots = self._labelled(at, texts, suggests and not is_listed, not is_a_record)
        heads_columns = is_header and not any(spots)  # And is not the first line of a form.
        for cell, column in grid.columns.items() if grid else ():
            if cell < len(texts) and texts[cell]:
                own = spots[cell].get(whole := (0, len(texts[cell])), [])
                if is_listed:
                    self.suggested.setdefault(column.value.id, self._number(column))
                if is_listed or own or heads_columns:
                    spots[cell] = {whole: [column, *own] if is_listed else [*own, column]}
        return tuple(
            SampleCell(
                text[:_LONGEST_TEXT],
                tuple(SampleSpot(*s, tuple(map(self._number, each[s]))) for s in sorted(each)),
            )
            for text, each in zip(texts, spots, strict=True)
        )

    def _labelled(
        self, at: int, texts: Sequence[str], suggests: bool, wanted: bool
    ) -> list[_Spots]:
        """For each cell. Of two that overlap, the first that the rules can read stands."""
        spots: list[_Spots] = [{} for _ in texts]
        for one in labelled_in(self._lines, at) if wanted else ():
            if len(self._trials) > _MOST_TRIALS or one.cell >= len(texts):
                continue
            if any(one.start < end and start < one.end for start, end in spots[one.cell]):
                continue
            text = texts[one.cell][one.start : one.end]
            if offer := self._trials.offer(one, text, self._lines[at].locator):
                spots[one.cell][one.start, one.end] = [offer]
                is_a_title = offer.value.kind == "text" and self._lines[at].heading
                if suggests and one.is_plain and not is_a_title and len(text) <= _LONGEST_SUGGESTED:
                    self.suggested.setdefault(offer.value.id, self._number(offer))
        return spots

    def _number(self, offer: SampleOffer) -> int:
        return self.offers.setdefault(offer, len(self.offers))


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
    has_values = any(map(looks_like_value, [header[0], *map(undated, header[1:])]))
    if has_values or any(cell.endswith(":") for cell in (*header, *first)):
        return False
    if len(first) > 1 and (len({*first}) < len(first) or all(map(looks_like_value, first))):
        return True
    if header[0].startswith("Column ") or any({*words(one)} <= OF_A_FORM for one in header[:1]):
        return False
    columns = [[cell for row in table.rows if (cell := row[at])] for at in range(1, len(header))]
    numbered = [sum(bool(sole_number(cell)) for cell in column) for column in columns]
    is_even = all(n == 0 or 2 * n > len(c) for n, c in zip(numbered, columns, strict=True))
    if len(header) == 2:
        # "Store | Leeds" heads a form as well as "Region | Sales" heads a list.
        is_of_amounts = bool({"amount", "hour", "cost", "sale", "total"} & {*words(header[1])})
        return is_of_amounts or len(first) > 20
    return (is_even and any(numbered) and len(first) > 1) or len(first) > 5
