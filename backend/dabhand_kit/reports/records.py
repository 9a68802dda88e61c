"""What a report counts: a document, or a row of a table in one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date

from dabhand_kit.figures import Document, Figure
from dabhand_kit.formulas import Scalar
from dabhand_kit.reading.numbers import numbers_in
from dabhand_kit.references import REFERENCE
from dabhand_kit.reports.parts import ReportValue
from dabhand_kit.reports.periods import month_in
from dabhand_kit.reports.tables import Rows
from dabhand_kit.script import Flag
from dabhand_kit.wording import inert

_MOST_NAMED = 5


@dataclass(frozen=True, eq=False)
class Record:
    document: Document
    rows: Rows | None = None
    index: int = 0

    def get(self, value: ReportValue) -> Scalar | None:
        if value.is_column:
            column = self.rows.columns.get(value.id) if self.rows else None
            return column.cells[self.index] if column else None
        if (figure := self.document.values.get(value.id)) is None:
            return None
        found: Scalar = figure.value
        return month_in(str(found)) if value.kind == "month" else found

    def day(self, value: ReportValue) -> date | None:
        return found if isinstance(found := self.get(value), date) else None

    def written(self, value: ReportValue) -> str:
        """As its file has it, even if it cannot be read."""
        if value.is_column:
            column = self.rows.columns.get(value.id) if self.rows else None
            return column.texts[self.index] if column else ""
        figure = self.document.values.get(value.id)
        return "" if figure is None else str(figure.text())

    def wording(self, value: ReportValue) -> tuple[str, ...]:
        """Where a number's unit may be: the number as it is written, then its heading or label."""
        if self.rows and value.is_column:
            return self.written(value), self.rows.columns[value.id].heading
        quote, label_starts = self.document.quotes.get(value.id, ""), 0
        for number in numbers_in(quote):
            if self.get(value) in number.readings.values():
                return number.text, quote[label_starts : number.start]
            label_starts = number.end
        return ()

    @property
    def locator(self) -> str:
        return self.rows.locators[self.index] if self.rows else ""

    @property
    def place(self) -> str:
        return self.rows.table.place if self.rows else ""

    @property
    def identifiers(self) -> list[str]:
        rows = self.rows
        return (
            [*filter(None, (rows.table.rows[self.index][at] for at in rows.naming))] if rows else []
        )


@dataclass
class Gathered:
    records: list[Record] = field(default_factory=list)
    review: list[Flag] = field(default_factory=list)
    not_used: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    undated: list[Record] = field(default_factory=list)
    """Where months were asked for: those that cannot be placed in any."""


def documents_of(records: Iterable[Record]) -> list[Document]:
    """Each once, though many rows may share it."""
    return [*{id(one.document): one.document for one in records}.values()]


def called(document: Document) -> str:
    return f"'{document.file}'" + f" ({document.part})" * bool(document.part)


def listed(words: Sequence[str], most: int = _MOST_NAMED) -> str:
    some = [*words[:most], "others"] if len(words) > most else words
    return " and ".join(filter(None, [", ".join(some[:-1]), *some[-1:]]))


def quoted(values: Iterable[ReportValue]) -> str:
    """Their labels, as the sample has them."""
    return listed([f"“{(*one.labels, one.name)[0]}”" for one in values])


def cited(figure: Figure) -> str:
    """Its reference, unless its text would be taken for one when a writer has put it in."""
    is_like_one = isinstance(figure.value, str) and REFERENCE.search(figure.value)
    return inert(figure.value) if is_like_one else str(figure)
