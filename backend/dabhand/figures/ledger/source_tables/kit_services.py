"""What `dabhand_kit.figures.table` asks from inside a sandbox."""

import asyncio
import re
from typing import Any

from pydantic import BaseModel, Field

from dabhand.errors import BadInput, TooLarge
from dabhand.figures.ledger.asking import Reply, offer
from dabhand.figures.ledger.calculator import Calculator, Wanted
from dabhand.figures.ledger.doubts import Doubts
from dabhand.figures.ledger.figure import typed_value
from dabhand.figures.ledger.service import Ledger, require_known
from dabhand.figures.ledger.source_tables import descriptions
from dabhand.figures.ledger.source_tables.contents import letters
from dabhand.figures.ledger.source_tables.finding import Finder
from dabhand.figures.ledger.source_tables.opening import Opener, Options
from dabhand.figures.ledger.source_tables.queries import Measure, with_values
from dabhand.figures.ledger.source_tables.selection import Selection
from dabhand.figures.ledger.source_tables.shelf import Shelf
from dabhand.runs.context import RunContext
from dabhand.sandbox.jobs import Asker
from dabhand.sandbox.service import Sandboxes
from dabhand_kit.formulas import Formula

_MOST_CELLS_SENT = 100_000


class _Opening(Options):
    files: dict[str, str | None]


class _OfRows(BaseModel):
    tables: list[str]
    where: list[Formula]


class _Measuring(_OfRows):
    measure: Measure
    of: Formula


class _Grouping(_OfRows):
    of: Formula
    per: str | None


class _Listing(_OfRows):
    columns: list[Formula]
    by: Formula | None = None
    most: int | None = Field(None, ge=0)
    descending: bool = False


class _Pointing(_OfRows):
    address: str


class TableServices:
    def __init__(
        self, ledger: Ledger, calculator: Calculator, finder: Finder, opener: Opener, shelf: Shelf
    ) -> None:
        self._ledger = ledger
        self._calculator = calculator
        self._finder = finder
        self._opener = opener
        self._shelf = shelf

    def offer_to(self, sandboxes: Sandboxes) -> None:
        offer(sandboxes, "tables.open", _Opening, self._open)
        offer(sandboxes, "tables.measure", _Measuring, self._measure)
        offer(sandboxes, "tables.groups", _Grouping, self._groups)
        offer(sandboxes, "tables.rows", _Listing, self._rows)
        offer(sandboxes, "tables.cell", _Pointing, self._cell)

    async def _open(self, run: RunContext, asker: Asker, asked: _Opening) -> Reply:
        files = await self._finder.find(run, asker, asked.files)
        opened = await self._opener.open(run, files, Options.model_validate(dict(asked)))
        columns = descriptions.headings(opened.tables)
        doubts = filter(None, map(Doubts({}).about, opened.figures))
        made = [f"No figure from this table will count as traced. {doubt}" for doubt in doubts]
        notes = [note for table in opened.tables for note in descriptions.notes_on(table, columns)]
        return {
            "ids": [figure.id for figure in opened.figures],
            "columns": columns,
            "description": await asyncio.to_thread(descriptions.describe, opened.tables),
            "is_made": bool(made),
            "notes": [*made, *opened.notes, *notes],
        }

    async def _measure(self, run: RunContext, asker: Asker, asked: _Measuring) -> Reply:
        query = {"measure": asked.measure, "where": asked.where}
        formula = ["table", query, asked.of, *(["figure", id] for id in asked.tables)]
        (figure,) = await self._calculator.record(run, asker, [Wanted(formula=formula)])
        tables = (await self._selection(run, asked))[0].tables
        notes = [note for test in asked.where for note in descriptions.misses(tables, test)]
        return {"result": figure.for_kit(), "notes": [*notes, *filter(None, [figure.note])]}

    async def _groups(self, run: RunContext, _: Asker, asked: _Grouping) -> Reply:
        selection, (of,) = await self._selection(run, asked, asked.of)
        return {"result": await asyncio.to_thread(selection.groups, of, asked.per), "notes": []}

    async def _rows(self, run: RunContext, _: Asker, asked: _Listing) -> Reply:
        selection, (by, *columns) = await self._selection(
            run, asked, asked.by or ["rows"], *asked.columns
        )

        def listed() -> list[Any]:
            if asked.by:
                rows = selection.ordered(by, asked.descending)[: asked.most]
            else:
                rows = [(table, row) for table, rows in enumerate(selection.rows) for row in rows]
            if len(rows) * len(columns) > _MOST_CELLS_SENT:
                raise TooLarge(
                    f"That is more than {_MOST_CELLS_SENT:,} cells. Filter the rows first, or "
                    "use a column's own .sum() and the like, which take any number."
                )
            values = [[table.cells(of) for of in columns] for table in selection.tables]
            return [
                [asked.tables[n], row, [_sent(column[row]) for column in values[n]]]
                for n, row in rows
            ]

        return {"result": await asyncio.to_thread(listed), "notes": []}

    async def _cell(self, run: RunContext, asker: Asker, asked: _Pointing) -> Reply:
        table, *others = (await self._selection(run, asked))[0].tables
        contents = table.contents
        names = {letters(column.number): column.name for column in contents.columns}
        found = re.fullmatch(r"([A-Z]+)(\d{1,9})", asked.address.upper().replace("$", ""))
        if others:
            raise BadInput("An address means a cell of one file. Open that file alone.")
        if not found or found[1] not in names or int(found[2]) not in contents.rows:
            raise BadInput(f"{asked.address[:20]!r} is no cell of {contents.area([])}.")
        query = {"measure": "cell", "row": contents.rows.index(int(found[2]))}
        formula = ["table", query, ["column", names[found[1]]], ["figure", asked.tables[0]]]
        (figure,) = await self._calculator.record(run, asker, [Wanted(formula=formula)])
        return {"result": figure.for_kit(), "notes": []}

    async def _selection(
        self, run: RunContext, asked: _OfRows, *columns: Formula
    ) -> tuple[Selection, list[Formula]]:
        """And these columns, with each figure's value in its place."""
        figures = await self._ledger.all(run)
        require_known(asked.tables, figures)
        tables = await asyncio.to_thread(self._shelf.tables, [figures[id] for id in asked.tables])
        return Selection(tables, asked.where), [with_values(of, figures) for of in columns]


def _sent(cell: Any) -> tuple[str, str] | None:
    return None if cell is None else typed_value(cell)
