"""Telling a number that the model chose from the 0, 1 or 100 that any ratio is written with."""

from collections import Counter
from collections.abc import Collection, Container, Iterator, Mapping
from decimal import Decimal

from dabhand.figures.ledger.figure import Figure
from dabhand.figures.ledger.service import beneath
from dabhand_kit.formulas import Formula

_LEAST_REPEATS = 3


def repeats(formula: Formula) -> Iterator[str]:
    """`total([a] * 12)` hides the constant 12."""
    operands = [part for part in formula[1:] if isinstance(part, list)]
    if formula[0] != "product":
        times = Counter(map(str, operands)).values()
        yield from (str(count) for count in times if count >= _LEAST_REPEATS)
    for operand in operands:
        yield from repeats(operand)


def with_chosen_numbers(ids: Collection[str], figures: Mapping[str, Figure]) -> set[str]:
    """Those that have more typed in or beneath them than `-a`, `1 + rate` or `share * 100`."""
    chosen, ratios = set[str](), set[str]()
    for figure in beneath(ids, figures):
        formula, typed = figure.formula, {*figure.typed_by_model}
        is_fraction = figure.type == "number" and abs(Decimal(figure.value)) < 1
        if is_fraction or (formula and _is_ratio(formula, ratios)):
            ratios.add(figure.id)
        if formula and typed:
            written = {*_constants(formula, ratios), *repeats(formula)}
            if written & typed or chosen.intersection(figure.operands):
                chosen.add(figure.id)
    return chosen


def _constants(formula: Formula, ratios: Container[str]) -> Iterator[str]:
    """All but those in their natural roles."""
    parts = [part for part in formula[1:] if isinstance(part, list)]
    match formula:
        case ["constant", text]:
            yield text
        case ["difference", zero, other] if _is(0, zero):
            parts = [other]
        case ["sum" | "difference" | "product" as operator, _, _]:
            rest = [part for part in parts if not _is(100 if operator == "product" else 1, part)]
            parts = rest if len(rest) == 1 and _is_ratio(rest[0], ratios) else parts
        case ["quotient", ["product", one, other], whole] if _is(100, one) != _is(100, other):
            parts = [other if _is(100, one) else one, whole]
    for part in parts:
        yield from _constants(part, ratios)


def _is_ratio(formula: Formula, ratios: Container[str]) -> bool:
    match formula:
        case ["figure", id]:
            return id in ratios
        case ["sum" | "difference" | "absolute" | "mean", *parts]:
            others = [part for part in parts if not _is(1, part)]
            return bool(others) and all(_is_ratio(part, ratios) for part in others)
    return bool(formula[0] == "quotient")


def _is(number: int, formula: Formula) -> bool:
    return bool(formula[0] == "constant" and Decimal(formula[1]) == number)
