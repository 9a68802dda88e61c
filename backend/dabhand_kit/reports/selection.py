"""Some of a report's records, and the figures that can be worked out from them.

A figure over a table is one formula that the server works out from its own rows, so a trail says
which rows counted however many there are.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property

from dabhand_kit import figures, formulas
from dabhand_kit.figures import Figure
from dabhand_kit.formulas import Formula
from dabhand_kit.ledger.figure import compute
from dabhand_kit.ledger.opening import opened
from dabhand_kit.reports.parts import ReportValue
from dabhand_kit.reports.periods import Span
from dabhand_kit.reports.records import Record, documents_of
from dabhand_kit.reports.tables import Rows


@dataclass(frozen=True)
class Selection:
    records: Sequence[Record]
    narrowings: tuple[tuple[ReportValue, Span | None], ...] = ()
    """The values by which they were chosen, and for a date its days."""
    having: tuple[ReportValue, ...] = ()

    def narrowed(
        self, records: Sequence[Record], by: ReportValue, span: Span | None = None
    ) -> Selection:
        return Selection(records, (*self.narrowings, (by, span)))

    def with_all(self, *values: ReportValue) -> Selection:
        whole = [r for r in self.records if all(r.get(value) is not None for value in values)]
        return Selection(whole, self.narrowings, values)

    def count(self, value: ReportValue | None = None) -> Figure | None:
        """Of the records that have `value`."""
        some = self.with_all(value) if value else self
        if not some.records:
            return None
        if some.records[0].rows and (value is None or value.is_column):
            counts = [some._query("count", ["rows"], each) for each in some._by_table]
            return counts[0] if len(counts) == 1 else figures.total(counts)
        documents = [one.values for one in documents_of(some.records)]
        return figures.count(
            one[value.id] if value else next(iter(one.values())) for one in documents
        )

    def measure(self, name: str, value: ReportValue) -> Figure | None:
        """`name` is "sum", "mean", "smallest" or "largest"."""
        some = self if value in self.having else self.with_all(value)
        if not some.records:
            return None
        if not value.is_column:
            documents = documents_of(some.records)
            return compute(name, [one.values[value.id] for one in documents])
        if name == "mean" and len(some._by_table) > 1:
            total, count = some.measure("sum", value), some.count()
            assert total is not None and count is not None
            return total / count
        parts = [some._query(name, _rows(t).columns[value.id].of, t, value) for t in some._by_table]
        return parts[0] if len(parts) == 1 else compute(name, parts)

    @cached_property
    def _by_table(self) -> list[list[Record]]:
        tables = defaultdict(list)
        for one in self.records:
            tables[one.rows].append(one)
        return [*tables.values()]

    def _query(
        self, name: str, of: Formula, records: Sequence[Record], value: ReportValue | None = None
    ) -> Figure:
        columns = _rows(records).columns
        where = [
            _condition(records, by, span) for by, span in self.narrowings if by.id in columns
        ] + [
            ["filled", columns[one.id].of]
            for one in self.having
            if one.is_column and None in columns[one.id].cells
        ]
        cells = [cell for one in records if value and (cell := one.get(value)) is not None]
        result = formulas.apply(name, cells) if value else Decimal(len(records))
        query = {"measure": name, "where": where}
        return Figure(
            result, ["table", query, of, _source(records[0].document.file, _rows(records))]
        )


def figure_of(record: Record, value: ReportValue) -> Figure | None:
    if (cell := record.get(value)) is None:
        return None
    if not value.is_column:
        own: Figure = record.document.values[value.id]
        return own
    rows, query = _rows([record]), {"measure": "cell", "row": record.index}
    source = _source(record.document.file, rows)
    return Figure(cell, ["table", query, rows.columns[value.id].of, source])


def _condition(records: Sequence[Record], by: ReportValue, span: Span | None) -> Formula:
    column = _rows(records).columns[by.id]
    is_text = column.heading in _rows(records).options["text"]
    if span and not is_text:
        within = ["between", column.of, ["value", str(span.first)], ["value", str(span.last)]]
        return ["and", ["filled", column.of], within] if None in column.cells else within
    if records[0].get(by) is None and not is_text:
        return ["not", ["filled", column.of]]
    texts = {(text := one.written(by)).casefold(): ["value", text] for one in records}.values()
    if [*texts] == [["value", ""]]:
        return ["blank", column.of]
    return ["==" if len(texts) == 1 else "in", column.of, *texts]


def _rows(records: Sequence[Record]) -> Rows:
    assert records[0].rows
    return records[0].rows


@cache
def _source(file: str, rows: Rows) -> Formula:
    return ["figure", opened([file], **rows.options)[1]["ids"][0]]
