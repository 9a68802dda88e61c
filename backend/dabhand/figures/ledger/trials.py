"""Working figures out again with each of their sources nudged. A real one then changes."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import reduce
from operator import or_

from dabhand.figures.ledger.figure import Figure
from dabhand_kit import formulas
from dabhand_kit.formulas import BadFormula, Formula, Scalar

_LEAST_CHANGE = Decimal("1e-6")
"""For a nudge of about 1%. Beside a typed number, less is only `a * 1e-9 + 6224`."""
_ROUNDING = Decimal("1e-20")


@dataclass(frozen=True)
class _Nudged:
    value: Scalar
    sources: int = 0
    """A bit for each. Sets would take gigabytes for a long running total."""


class Trial:
    def __init__(self, salt: str) -> None:
        self._salt = salt
        self._figures: dict[str, _Nudged] = {}
        self._bits: dict[str, int] = {}

    def add(self, figure: Figure, is_flawed: bool) -> None:
        """After its operands. One that divides by what is only zero when nudged is passed over."""
        with suppress(BadFormula):
            self._figures[figure.id] = self._figure(figure, is_flawed)

    def moves(self, figure: Figure) -> bool:
        least = _LEAST_CHANGE if figure.typed_by_model else _ROUNDING
        nudged = self._figures.get(figure.id)
        return nudged is not None and _differ(nudged.value, figure.scalar, least)

    def _figure(self, figure: Figure, is_flawed: bool) -> _Nudged:
        formula, value = figure.formula, figure.scalar
        if formula is None or figure.source or is_flawed:
            is_real = not is_flawed
        elif formula[0] == "table":
            is_real = any(self._figures[id].sources for _, id in formula[3:])
            is_real &= formula[2] == ["rows"] or self._follows_its_columns(formula[2])
        else:
            return self._formula(formula, "")
        return self._nudged(figure.key, value) if is_real else _Nudged(value)

    def _formula(self, formula: Formula, row: str) -> _Nudged:
        """`row` stands for the cells of a table's row."""
        match formula:
            case ["figure", id]:
                if id not in self._figures:
                    raise BadFormula(f"{id} was passed over.")
                return self._figures[id]
            case ["constant", text]:
                return _Nudged(formulas.number(text))
            case ["column", name] | [_, ["column", name]]:
                return self._nudged(row + name, Decimal(1000))
        parts = [self._formula(part, row) for part in formula[1:]]
        value = formulas.apply(formula[0], [part.value for part in parts])
        sources = reduce(or_, (part.sources for part in parts))
        if formula[0] not in ("count", "rank"):
            return _Nudged(value, sources)
        # These stay put when nudged. They are real if each thing counted has a source of its own.
        counted = [part.sources for part in parts[formula[0] == "rank" :]]
        if all(counted) and len(set(counted)) == len(counted):
            return self._nudged(f"{formula[0]} {sources:x}", value)
        return _Nudged(value)

    def _follows_its_columns(self, of: Formula) -> bool:
        one, other = (self._formula(of, row).value for row in ("one", "other"))
        return _differ(one, other, _LEAST_CHANGE)

    def _nudged(self, name: str, value: Scalar) -> _Nudged:
        if isinstance(value, Decimal):
            chance = int(hashlib.sha256((self._salt + name).encode()).hexdigest()[:8], 16) / 2**32
            value += (abs(value) or 1) * Decimal(0.005 + chance / 100)
        return _Nudged(value, 1 << self._bits.setdefault(name, len(self._bits)))


def _differ(one: Scalar, other: Scalar, least: Decimal) -> bool:
    if isinstance(one, Decimal) and isinstance(other, Decimal):
        return abs(one - other) > least * max(abs(one), abs(other))
    return one != other
