"""A formula as a person would say it."""

from collections.abc import Mapping

from dabhand.figures.ledger.figure import Figure
from dabhand.wording import listed
from dabhand_kit.formulas import Formula
from dabhand_kit.references import render

_SIGNS = {"sum": "+", "difference": "−", "product": "×", "quotient": "÷"}
_MOST_SPELLED_OUT = 8


def in_words(formula: Formula, figures: Mapping[str, Figure], nested: bool = False) -> str:
    match formula:
        case ["figure", id]:
            return render(figures[id].scalar)
        case ["constant", text]:
            return str(text)
    operator, *operands = formula
    parts = [in_words(operand, figures, nested=True) for operand in operands]
    if operator in _SIGNS and 1 < len(parts) <= _MOST_SPELLED_OUT:
        said = f" {_SIGNS[operator]} ".join(parts)
    else:
        said = (
            f"{operator if nested else operator.capitalize()} of {listed(parts, _MOST_SPELLED_OUT)}"
        )
    return f"({said})" if nested else said
