"""Figures that are only the model's own number, however they were dressed up."""

from collections.abc import Mapping
from decimal import Decimal

from dabhand.figures.ledger.figure import Figure
from dabhand.figures.ledger.service import beneath
from dabhand.figures.ledger.trials import Trial
from dabhand.wording import listed
from dabhand_kit import formulas
from dabhand_kit.names import key

_NATURAL = (0, 1, 100)
"""As the change from a week to itself, or the share of the only team."""


class Doubts:
    """It remembers its work, since thousands of shares may rest on one total."""

    def __init__(self, figures: Mapping[str, Figure]) -> None:
        self._figures = figures
        self._trials = Trial("one"), Trial("two")
        self._flaws: dict[str, str | None] = {}
        """For each figure that has been tried: the first flaw in it or beneath it."""
        self._with_constants: set[str] = set()

    def about(self, figure: Figure) -> str | None:
        """Why it must not count as traced, as a sentence."""
        if (own := _flaw(figure, self._figures)) or figure.kind != "computed":
            return own
        for one in beneath([figure.id], self._figures, known=self._flaws):
            self._try(one)
        flaw = self._flaws[figure.id]
        if figure.type != "number":
            return flaw
        if not self._is_hollow(figure):
            return None
        if figure.typed_by_model:
            typed = listed(figure.typed_by_model)
            return f"It comes from {typed}, which the model typed, and not from its sources."
        return flaw or "It would be the same whatever its sources said."

    def _try(self, figure: Figure) -> None:
        own, operands = _flaw(figure, self._figures), figure.operands
        self._flaws[figure.id] = next(filter(None, map(self._flaws.get, operands)), own)
        kinds = {kind for kind, _ in formulas.leaves(figure.formula)} if figure.formula else ()
        if "constant" in kinds or not self._with_constants.isdisjoint(operands):
            self._with_constants.add(figure.id)
        for trial in self._trials:
            trial.add(figure, is_flawed=bool(own))

    def _is_hollow(self, figure: Figure) -> bool:
        value, formula = Decimal(figure.value), figure.formula
        typed = {abs(formulas.number(text)) for text in figure.typed_by_model}
        assert formula
        if formula[0] in ("sum", "difference") and value not in _NATURAL:
            added = {abs(formulas.number(p[1])) for p in formula[1:] if p[0] == "constant"}
            if abs(value) in typed & added:  # The rest comes to nothing, as `a - b` may.
                return True
        if any(trial.moves(figure) for trial in self._trials):
            return False
        if typed or self._flaws[figure.id]:
            return True
        # A constant that is not the model's is a skill's, such as a least charge.
        return value not in _NATURAL and figure.id not in self._with_constants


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
