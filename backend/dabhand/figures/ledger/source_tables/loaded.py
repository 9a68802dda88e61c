"""One source table in memory. It remembers recent work, since each group repeats most of it."""

import json
from collections.abc import Sequence, Set
from functools import cached_property, lru_cache

from dabhand.figures.ledger.source_tables.conditions import Matches, matches
from dabhand.figures.ledger.source_tables.contents import Cell, Column, Contents
from dabhand.figures.ledger.source_tables.series import Series, combined, durations
from dabhand.figures.ledger.words import in_words
from dabhand.wording import counted, listed, shortened
from dabhand_kit import formulas
from dabhand_kit.formulas import BadFormula, Formula
from dabhand_kit.names import index_of

_ROW_WISE = ("sum", "difference", "product", "quotient")
_MOST_REMEMBERED = 16


class Loaded:
    """Its methods raise `BadFormula`. A formula that they take has values in place of figures."""

    def __init__(self, file: str, contents: Contents) -> None:
        self.file = file
        self.contents = contents
        self._series = lru_cache(_MOST_REMEMBERED)(lambda text: self._work_out(json.loads(text)))
        self._matches = lru_cache(_MOST_REMEMBERED)(
            lambda text: matches(json.loads(text), self.series, self._every_row)
        )

    def column(self, name: str) -> Column:
        try:
            return self.contents.columns[index_of(name, [c.name for c in self.contents.columns])]
        except ValueError as error:
            raise BadFormula(f"In '{self.file}': {error}") from None

    def columns_in(self, of: Formula) -> list[Column]:
        return [self.column(name) for name in dict.fromkeys(formulas.columns(of))]

    def series(self, of: Formula) -> Series:
        return self._series(json.dumps(of))

    def cells(self, of: Formula) -> Sequence[Cell]:
        """For showing them. Those of a column that is unclear are given as they were written."""
        if of[:1] == ["column"]:
            return self.column(str(of[-1])).by_row
        return self.series(of).values

    def select(self, where: list[Formula]) -> list[int]:
        """The indexes of the rows that meet every condition, in order."""
        found: Matches = self._matches(json.dumps(where[0])) if where else Matches(self._every_row)
        for condition in where[1:]:
            found &= self._matches(json.dumps(condition))
        if found.unknown:
            for name in (name for condition in where for name in formulas.columns(condition)):
                self.require_readable(["column", name], found.unknown)
            raise BadFormula("A condition divides by zero in some rows. Leave those out first.")
        return sorted(found.rows)

    def require_readable(self, of: Formula, rows: Set[int]) -> None:
        series = self.series(of)
        if not (odd := sorted(series.unreadable & rows)):
            return
        columns = self.columns_in(of)
        cells = [
            f"“{shortened(str(series.values[n]), 40)}” ({self.contents.area(columns, n, n)})"
            for n in odd[:3]
        ]
        raise BadFormula(
            f"In '{self.file}', {series.name} has {counted(len(odd), 'cell')} that cannot be read "
            f"as a {series.kind}, such as {listed(cells)}. Tell the user. If they choose to go "
            f"on without those rows, filter first: t[t[{series.name!r}].notna()]."
        )

    @cached_property
    def _every_row(self) -> frozenset[int]:
        return frozenset(range(len(self.contents.rows)))

    def _work_out(self, of: Formula) -> Series:
        match of:
            case ["column", str(name)]:
                if question := (column := self.column(name)).question:
                    raise BadFormula(f"'{self.file}' is unclear. {question}")
                return Series(column.name, column.kind, column.by_row, column.why_text)
            case ["constant", str(text)]:
                return Series(text, "number", [formulas.number(text)] * len(self.contents.rows))
            case [str(unit), ["column", _] as column] if unit in formulas.SECONDS_IN:
                return durations(in_words(of, {}), unit, self.series(column))
            case [str(operator), list(one), list(other)] if operator in _ROW_WISE:
                parts = [self.series(one), self.series(other)]
                return combined(in_words(of, {}), operator, parts)
        raise BadFormula("Columns take only + - * /, with each other and with numbers.")
