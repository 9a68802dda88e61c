"""A file's table as a source. The server holds its rows, and works out each figure from them."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NoReturn, overload

from dabhand_kit import formulas, host
from dabhand_kit.formulas import Formula
from dabhand_kit.ledger.columns import Column, Condition
from dabhand_kit.ledger.figure import Figure, known
from dabhand_kit.names import index_of

Period = Literal["day", "week", "month", "quarter", "year"]
Row = dict[str, Figure | None]

_told: set[str] = set()
_MOST_TOLD = 20


@dataclass(frozen=True)
class Table:
    _ids: list[str]
    _columns: dict[str, Formula]
    _description: str
    _where: list[Formula] = field(default_factory=list)

    @property
    def columns(self) -> list[str]:
        return [*self._columns]

    @overload
    def __getitem__(self, wanted: str) -> Column: ...
    @overload
    def __getitem__(self, wanted: Condition | list[str]) -> Table: ...
    def __getitem__(self, wanted: str | Condition | list[str]) -> Column | Table:
        if isinstance(wanted, list):
            return replace(self, _columns={name: self[name].of_each_row for name in wanted})
        if isinstance(wanted, Condition):
            return self._narrowed(wanted.test)
        if not isinstance(wanted, str):
            raise TypeError('Give a heading, t["Amount"], or a condition, t[t["Amount"] > 0].')
        return Column(self, self._columns[self.columns[index_of(wanted, self.columns)]])

    def __setitem__(self, name: str, column: Column) -> None:
        if not isinstance(column, Column):
            raise TypeError('A new column is worked out from others: t["Qty"] * t["Price"].')
        self._columns[name] = column.of_each_row

    def count(self) -> Figure:
        """How many rows it has."""
        return self.measure("count", ["rows"])

    def duplicated(self, subset: str | Sequence[str] = ()) -> Condition:
        """The row repeats an earlier one of its file, in these columns or else in all."""
        if len(self._ids) > 1:
            raise ValueError("Repeated rows are found within one file. Open that file alone.")
        names = as_list(subset) or self.columns
        return Condition(["repeats", *(self[name].of_each_row for name in names)])

    def groupby(self, column: str, per: Period | None = None) -> Groups:
        """In the order of their keys. Rows with a blank there make the last group, "(blank)"."""
        groups = self._ask("tables.groups", of=self[column].of_each_row, per=per)
        return Groups({key: self._narrowed(test) for key, test in groups})

    def rows(self) -> list[Row]:
        """Each cell is a figure, or None if it is blank."""
        return self._rows()

    def nlargest(self, most: int, column: str) -> list[Row]:
        return self._rows(by=self[column].of_each_row, most=most, descending=True)

    def nsmallest(self, most: int, column: str) -> list[Row]:
        return self._rows(by=self[column].of_each_row, most=most)

    def cell(self, address: str) -> Figure:
        """The one at an address such as "D17"."""
        return known(self._ask("tables.cell", address=address))

    def measure(self, name: str, of: Formula) -> Figure:
        return known(self._ask("tables.measure", measure=name, of=of))

    def __len__(self) -> NoReturn:
        raise TypeError("Use .count(), which gives a figure that can be traced.")

    def __bool__(self) -> bool:
        return self.count() > 0

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows())

    def __repr__(self) -> str:
        return f"{self.count().text()} rows of:\n" * bool(self._where) + self._description

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(
            f"A source table has no '{name}'. It has: t[heading], t[condition], columns, count, "
            "groupby, duplicated, rows, nlargest, nsmallest and cell. Print it to see its contents."
        )

    def _narrowed(self, test: Formula) -> Table:
        return replace(self, _columns={**self._columns}, _where=[*self._where, test])

    def _rows(self, **order: Any) -> list[Row]:
        def figure(cell: list[str], of: Formula, id: str, row: int) -> Figure:
            query = {"measure": "cell", "row": row}
            return Figure(formulas.scalar(*cell), ["table", query, of, ["figure", id]])

        rows = self._ask("tables.rows", columns=[*self._columns.values()], **order)
        return [
            {
                name: cell and figure(cell, of, id, row)
                for (name, of), cell in zip(self._columns.items(), cells, strict=True)
            }
            for id, row, cells in rows
        ]

    def _ask(self, service: str, **request: Any) -> Any:
        reply = host.ask(service, tables=self._ids, where=self._where, **request)
        tell(reply["notes"])
        return reply["result"]


class Groups:
    """Tables by key. `groups["Amount"].sum()` and the like give a dict of figures by key."""

    def __init__(self, tables: dict[str, Table]) -> None:
        self.items, self.keys, self.values = tables.items, tables.keys, tables.values

    def __iter__(self) -> Iterator[tuple[str, Table]]:
        return iter(self.items())

    def __len__(self) -> int:
        return len(self.keys())

    def __getitem__(self, column: str) -> _OfEachGroup:
        return _OfEachGroup({key: table[column] for key, table in self})

    def count(self) -> dict[str, Figure]:
        return {key: table.count() for key, table in self}

    size = count


class _OfEachGroup:
    def __init__(self, columns: dict[str, Column]) -> None:
        self._columns = columns

    def __getattr__(self, measure: str) -> Callable[[], dict[str, Figure]]:
        return lambda: {key: getattr(column, measure)() for key, column in self._columns.items()}


def tell(notes: list[str]) -> None:
    """What was left out is said where whoever ran the code will see it."""
    for note in notes:
        if note not in _told and len(_told) < _MOST_TOLD:
            _told.add(note)
            print(f"Note: {note}", file=sys.stderr)


def as_list(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else [*names]
