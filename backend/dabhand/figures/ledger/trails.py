"""One step on the way from a figure to its sources. The page asks for each next step."""

import asyncio
from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel

from dabhand.figures.ledger.doubts import Doubts
from dabhand.figures.ledger.figure import Figure, Given, Source, ValueType
from dabhand.figures.ledger.service import Ledger, require_known
from dabhand.figures.ledger.source_tables.descriptions import notes_on
from dabhand.figures.ledger.source_tables.places import (
    Cells,
    behind,
    cells_of,
    extent,
    source_of_cell,
)
from dabhand.figures.ledger.source_tables.queries import Query
from dabhand.figures.ledger.source_tables.shelf import Shelf
from dabhand.figures.ledger.words import in_words
from dabhand.runs.context import RunContext
from dabhand_kit import formulas
from dabhand_kit.references import render


class Brief(BaseModel):
    id: str
    kind: Literal["extracted", "given", "computed"]
    type: ValueType
    label: str
    value: str
    """As a person reads it."""
    file: str | None
    """The one that it was read from."""


class Constant(BaseModel):
    value: str
    typed_by_model: bool
    """Otherwise it stands in a published skill."""


class Trail(Brief):
    plain: str
    """Its value as a plain decimal, an ISO date or text."""
    source: Source | None
    given: Given | None
    formula: str | None
    """In words."""
    operands: list[Brief]
    """For a value in a report that Dabhand made, the figure that was written there."""
    constants: list[Constant]
    cells: list[Cells]
    notes: list[str]
    """Such as which blank cells a mean leaves out."""
    doubt: str | None
    """Why it does not count as traced."""


class Trails:
    def __init__(self, ledger: Ledger, shelf: Shelf) -> None:
        self._ledger = ledger
        self._shelf = shelf

    async def of(self, run: RunContext, id: str) -> Trail:
        figures = await self._ledger.all(run)
        require_known([id], figures)
        return await asyncio.to_thread(self._trail, figures[id], figures)

    def _trail(self, figure: Figure, figures: Mapping[str, Figure]) -> Trail:
        formula = figure.formula
        leaves = dict.fromkeys(formulas.leaves(formula)) if formula else {}
        trail = Trail(
            **_brief(figure, figures).model_dump(),
            plain=figure.value,
            source=figure.source,
            given=figure.given,
            formula=None,
            operands=[_brief(figures[id], figures) for id in figure.operands],
            constants=[
                Constant(value=text, typed_by_model=text in figure.typed_by_model)
                for kind, text in leaves
                if kind == "constant"
            ],
            cells=[],
            notes=[figure.note] * bool(figure.note),
            doubt=Doubts(figures).about(figure),
        )
        if formula and formula[0] == "table":
            self._add_cells(trail, Query.parse(formula, figures), figures)
        elif formula and not figure.source:
            trail.formula = in_words(formula, figures)
        return trail

    def _add_cells(self, trail: Trail, query: Query, figures: Mapping[str, Figure]) -> None:
        """Its cells take the place of its tables, and lead on to what they stand for."""
        tables = self._shelf.tables(query.tables)
        trail.operands = [one for one in trail.operands if not figures[one.id].table]
        for figure, table in zip(query.tables, tables, strict=True):
            assert figure.source
            trail.cells.append(cells_of(query, table, figure.source))
            trail.operands += [_brief(figures[id], figures) for id in behind(query, table, figure)]
            if trail.kind == "extracted":
                trail.source = source_of_cell(query, table, figure.source)
            else:
                trail.notes += notes_on(table)
        if query.measure != "cell":
            trail.formula = f"{query}: {extent(trail.cells)}"
        elif trail.kind == "computed":
            trail.formula = f"{in_words(query.of, {})}: {trail.cells[0].locator}"


def _brief(figure: Figure, figures: Mapping[str, Figure]) -> Brief:
    kind, source = figure.kind, figure.source
    match figure.formula:
        case ["table", {"measure": "cell"}, ["column", _], ["figure", table]]:
            kind, source = "extracted", figures[table].source
    return Brief(
        id=figure.id,
        kind=kind,
        type=figure.type,
        label=figure.label,
        value=render(figure.scalar),
        file=source.file if source else None,
    )
