"""Figures that are only the model's own number, however they were dressed up.

A real figure changes when its sources do. So each source is nudged, and it is worked out again.
"""

import hashlib
from collections.abc import Mapping, Set
from dataclasses import dataclass
from decimal import Decimal

from dabhand.figures.ledger.figure import Figure
from dabhand.figures.ledger.service import beneath
from dabhand.wording import listed
from dabhand_kit import formulas
from dabhand_kit.formulas import BadFormula, Formula, Scalar
from dabhand_kit.names import key

_TRIALS = ("one", "two")
_LEAST_CHANGE = Decimal("1e-6")
"""For a nudge of about 1%. Beside a typed number, less is only `a * 1e-9 + 6224`."""
_ROUNDING = Decimal("1e-20")
_NATURAL = (0, 1, 100)
"""As the change from a week to itself, or the share of the only team."""


def doubt_about(figure: Figure, figures: Mapping[str, Figure]) -> str | None:
    """Why it must not count as traced, as a sentence."""
    if figure.kind != "computed":
        return _flaw(figure, figures)
    below = beneath([figure.id], figures)
    flaws = {one.id: flaw for one in below if (flaw := _flaw(one, figures))}
    if figure.id in flaws or figure.type != "number":
        return next(iter(flaws.values()), None)
    if not _is_hollow(figure, below, flaws.keys()):
        return None
    if typed := figure.typed_by_model:
        return f"It comes from {listed(typed)}, which the model typed, and not from its sources."
    return next(iter(flaws.values()), "It would be the same whatever its sources said.")


def _flaw(figure: Figure, figures: Mapping[str, Figure]) -> str | None:
    """What is wrong with the file that it was taken from."""
    untraced = "It comes from a number that was untraced in '{}', which Dabhand made."
    if source := figure.source:
        made = f"It comes from '{source.file}', which code made." if source.made_by_code else None
        return untraced.format(source.file) if source.was_untraced else made
    if figure.formula and figure.formula[0] == "table":
        used = {*map(key, formulas.columns(figure.formula[2]))}
        for one in map(figures.__getitem__, figure.operands):
            if one.source and one.table and used.intersection(map(key, one.table.untraced)):
                return untraced.format(one.source.file)
    return None


def _is_hollow(figure: Figure, below: list[Figure], flawed: Set[str]) -> bool:
    value = Decimal(figure.value)
    typed = {abs(formulas.number(text)) for text in figure.typed_by_model}
    assert figure.formula
    if figure.formula[0] in ("sum", "difference") and value not in _NATURAL:
        added = {abs(formulas.number(p[1])) for p in figure.formula[1:] if p[0] == "constant"}
        if abs(value) in typed & added:  # The rest comes to nothing, as `a - b` may.
            return True
    if any(_Trial(salt, below, flawed).moves(figure) for salt in _TRIALS):
        return False
    if typed or flawed:
        return True
    # A constant that is not the model's is a skill's, such as a least charge.
    leaves = (leaf for one in below if one.formula for leaf in formulas.leaves(one.formula))
    return value not in _NATURAL and not any(kind == "constant" for kind, _ in leaves)


@dataclass(frozen=True)
class _Nudged:
    value: Scalar
    sources: frozenset[str] = frozenset()


class _Trial:
    def __init__(self, salt: str, in_order: list[Figure], flawed: Set[str]) -> None:
        self._flawed = flawed
        self._salt = salt
        self._in_order = in_order
        self._figures: dict[str, _Nudged] = {}

    def moves(self, figure: Figure) -> bool:
        try:
            for one in self._in_order:
                self._figures[one.id] = self._figure(one)
        except BadFormula:
            return False  # It divides by what is only zero when nudged.
        least = _LEAST_CHANGE if figure.typed_by_model else _ROUNDING
        return _differ(self._figures[figure.id].value, figure.scalar, least)

    def _figure(self, figure: Figure) -> _Nudged:
        formula, value = figure.formula, figure.scalar
        if formula is None or figure.source or figure.id in self._flawed:
            is_real = figure.id not in self._flawed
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
                return self._figures[id]
            case ["constant", text]:
                return _Nudged(formulas.number(text))
            case ["column", name]:
                return self._nudged(row + name, Decimal(1000))
        parts = [self._formula(part, row) for part in formula[1:]]
        value = formulas.apply(formula[0], [part.value for part in parts])
        sources = frozenset[str]().union(*(part.sources for part in parts))
        if formula[0] not in ("count", "rank"):
            return _Nudged(value, sources)
        # These stay put when nudged. They are real if each thing counted has a source of its own.
        counted = [part.sources for part in parts[formula[0] == "rank" :]]
        if all(counted) and len(set(counted)) == len(counted):
            return self._nudged(formula[0] + "".join(sorted(sources)), value)
        return _Nudged(value)

    def _follows_its_columns(self, of: Formula) -> bool:
        one, other = (self._formula(of, row).value for row in _TRIALS)
        return _differ(one, other, _LEAST_CHANGE)

    def _nudged(self, name: str, value: Scalar) -> _Nudged:
        if isinstance(value, Decimal):
            chance = int(hashlib.sha256((self._salt + name).encode()).hexdigest()[:8], 16) / 2**32
            value += (abs(value) or 1) * Decimal(0.005 + chance / 100)
        return _Nudged(value, frozenset([name]))


def _differ(one: Scalar, other: Scalar, least: Decimal) -> bool:
    if isinstance(one, Decimal) and isinstance(other, Decimal):
        return abs(one - other) > least * max(abs(one), abs(other))
    return one != other
