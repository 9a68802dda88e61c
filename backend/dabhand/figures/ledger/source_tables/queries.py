"""A formula over source tables, taken apart."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from dabhand.figures.ledger.figure import Figure
from dabhand.figures.ledger.service import require_known
from dabhand.figures.ledger.words import condition_in_words, in_words
from dabhand_kit import formulas
from dabhand_kit.formulas import BadFormula, Formula

Measure = Literal[
    "sum", "mean", "median", "smallest", "largest", "count", "distinct", "width", "cell"
]

_SAID = {"count": "Number of rows with", "distinct": "Number of different values of"}


class _Asked(BaseModel):
    measure: Measure
    where: list[list[Any]] = []
    row: int = 0
    """The index of a cell's."""


@dataclass(frozen=True)
class Query:
    measure: Measure
    where: list[Formula]
    row: int
    of: Formula
    """With each figure's value in its place."""
    tables: list[Figure]

    @classmethod
    def parse(cls, formula: Formula, figures: Mapping[str, Figure]) -> "Query":
        """`formulas.leaves` must have checked its shape. Raises `BadFormula`."""
        try:
            _, given, of, *named = formula
            asked = _Asked.model_validate(given)
            tables = [figures[id] for _, id in named]
        except (ValidationError, ValueError, KeyError, TypeError):
            raise BadFormula("A formula over a table is malformed.") from None
        return cls(asked.measure, asked.where, asked.row, with_values(of, figures), tables)

    def __str__(self) -> str:
        if self.measure == "width":
            return "Number of columns"
        what = f"{_SAID.get(self.measure, f'{self.measure.capitalize()} of')} "
        said = "Number of rows" if self.of == ["rows"] else what + in_words(self.of, {})
        conditions = [condition_in_words(one, len(self.where) > 1) for one in self.where]
        return f"{said} where {' and '.join(conditions)}" if conditions else said


def with_values(of: Formula, figures: Mapping[str, Figure]) -> Formula:
    def value(kind: str, text: str) -> Formula:
        return ["constant", figures[text].value if kind == "figure" else text]

    require_known([id for kind, id in formulas.leaves(of, 1) if kind == "figure"], figures)
    rewritten: Formula = formulas.rewritten(of, value)
    return rewritten
