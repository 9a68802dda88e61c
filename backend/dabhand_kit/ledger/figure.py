"""A value that remembers its formula, and is recorded in the ledger once it is written."""

from __future__ import annotations

from collections.abc import Iterable
from decimal import Decimal
from functools import total_ordering
from typing import Any, NoReturn, cast

from dabhand_kit import formulas, host
from dabhand_kit.formulas import Formula, Scalar
from dabhand_kit.references import render

_MOST_AT_ONCE = 5000
_MOST_REPEATED = 200
"""A longer formula is recorded before it is built on, or each share would repeat its total's."""

_known: dict[str, dict[str, str]] = {}
"""What the server has said of each id. A figure never changes."""

Number = int | float | Decimal


@total_ordering
class Figure:
    def __init__(self, value: Scalar, formula: Formula) -> None:
        self.value: Any = value
        """A Decimal, a date or a str."""
        self.formula = formula
        self.label = ""

    def named(self, label: str) -> Figure:
        """Say what a computed figure is, for whoever follows its trail."""
        self.label = label
        return self

    def ref(self, format: str = "", *, label: str = "") -> str:
        """The reference that stands for this figure in a document or an answer."""
        render(self.value, format)
        record([self.named(label or self.label)])
        return "{{" + ":".join(filter(None, [self.formula[1], format])) + "}}"

    def text(self, format: str = "") -> str:
        """The value written out, for a chart's label. It cannot be traced."""
        return render(self.value, format)

    def __format__(self, format: str) -> str:
        return self.ref(format)

    def __str__(self) -> str:
        return self.ref()

    def __repr__(self) -> str:
        if self.formula[0] == "figure":
            return f"<{self.formula[1]}: {self.value}>"
        return f"<{self.value}, with no reference until .ref()>"

    def __add__(self, other: Figure | Number) -> Figure:
        return _with("sum", self, other)

    def __radd__(self, other: Number) -> Figure:
        # The built-in `sum` starts from 0.
        return self if other == 0 else compute("sum", [other, self])

    def __sub__(self, other: Figure | Number) -> Figure:
        return _with("difference", self, other)

    def __rsub__(self, other: Number) -> Figure:
        return compute("difference", [other, self])

    def __mul__(self, other: Figure | Number) -> Figure:
        return _with("product", self, other)

    def __rmul__(self, other: Number) -> Figure:
        return compute("product", [other, self])

    def __truediv__(self, other: Figure | Number) -> Figure:
        return _with("quotient", self, other)

    def __rtruediv__(self, other: Number) -> Figure:
        return compute("quotient", [other, self])

    def __abs__(self) -> Figure:
        return compute("absolute", [self])

    def __neg__(self) -> Figure:
        return compute("difference", [0, self])

    def __round__(self, places: int = 0) -> NoReturn:
        raise TypeError(f"A figure is rounded where it is written: f'{{figure:,.{places}f}}'.")

    def __float__(self) -> float:
        return float(self.value)

    def __int__(self) -> int:
        return int(self.value)

    def __eq__(self, other: object) -> bool:
        return bool(self.value == (other.value if isinstance(other, Figure) else other))

    def __lt__(self, other: object) -> bool:
        return bool(self.value < (other.value if isinstance(other, Figure) else other))

    def __hash__(self) -> int:
        return hash(self.value)


def known(entry: dict[str, str]) -> Figure:
    """From the way that the server sends one."""
    return Figure(formulas.scalar(entry["type"], entry["value"]), ["figure", entry["id"]])


def fetch(id: str) -> Figure:
    if id not in _known:
        _known[id] = host.ask("figures.get", id=id)
    return known(_known[id])


def record(figures: Iterable[Figure]) -> None:
    """Enter many figures in the ledger at once, which is far quicker than one at a time."""
    new = [figure for figure in figures if figure.formula[0] != "figure"]
    for start in range(0, len(new), _MOST_AT_ONCE):
        some = new[start : start + _MOST_AT_ONCE]
        wanted = [{"formula": figure.formula, "label": figure.label} for figure in some]
        for figure, entry in zip(some, host.ask("figures.record_all", figures=wanted), strict=True):
            figure.formula, _known[entry["id"]] = ["figure", entry["id"]], entry


def compute(operator: str, operands: Iterable[Figure | Number]) -> Figure:
    figures = [operand_of(operand) for operand in operands]
    record(figure for figure in figures if _stands_alone(figure.formula, operator))
    formula: Formula = [operator]
    for figure in figures:
        # a + b + c is one sum, so that a long chain is not a deep one.
        continues = operator == figure.formula[0] == "sum"
        formula += figure.formula[1:] if continues else [figure.formula]
    return Figure(formulas.apply(operator, [figure.value for figure in figures]), formula)


def operand_of(operand: Figure | Number) -> Figure:
    if isinstance(operand, Figure):
        return operand
    if operand is None:
        raise ValueError("A blank cell is not zero. Leave its row out, or tell the user.")
    return Figure(formulas.number(operand), ["constant", str(operand)])


def _stands_alone(operand: Formula, operator: str) -> bool:
    is_long = len(operand) > _MOST_REPEATED and not operator == operand[0] == "sum"
    return is_long or operand[0] == "table"


def _with(operator: str, one: Figure, other: Figure | Number) -> Figure:
    """Beside a table's column, a figure leaves the work to the column."""
    if hasattr(other, "of_each_row"):
        return cast(Figure, NotImplemented)
    return compute(operator, [one, other])
