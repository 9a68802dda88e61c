"""One step on the way from a figure to its sources. The page asks for each next step."""

from typing import Literal

from pydantic import BaseModel

from dabhand.figures.ledger.doubts import doubt_about
from dabhand.figures.ledger.figure import Figure, Given, Source, ValueType
from dabhand.figures.ledger.service import Ledger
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


class Cells(BaseModel):
    """The cells of one source table that a figure was worked out from."""

    file: str
    sha256: str
    locator: str
    sheet: str | None
    columns: list[int]
    """From 1."""
    rows: list[tuple[int, int]]
    """The first and last of each stretch that counted, from 1. Only the first 2,000 stretches."""
    quotes: list[str]
    """For a file that is no grid, in place of `rows`: the words of the first rows that counted."""
    counted: int
    of: int


class Trail(Brief):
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
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def of(self, run: RunContext, id: str) -> Trail:
        figure = (await self._ledger.get(run, [id]))[id]
        figures = await self._ledger.all(run)
        leaves = [*dict.fromkeys(formulas.leaves(figure.formula))] if figure.formula else []
        return Trail(
            **_brief(figure).model_dump(),
            source=figure.source,
            given=figure.given,
            formula=in_words(figure.formula, figures) if figure.formula else None,
            operands=[_brief(figures[id]) for kind, id in leaves if kind == "figure"],
            constants=[
                Constant(value=text, typed_by_model=text in figure.typed_by_model)
                for kind, text in leaves
                if kind == "constant"
            ],
            cells=[],
            notes=[],
            doubt=doubt_about(figure, figures),
        )


def _brief(figure: Figure) -> Brief:
    return Brief(
        id=figure.id,
        kind=figure.kind,
        type=figure.type,
        label=figure.label,
        value=render(figure.scalar),
        file=figure.source.file if figure.source else None,
    )
